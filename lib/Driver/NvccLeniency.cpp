// A rule of Clang's that nvcc does not have and that no option turns off. The
// linker's --wrap sends Clang's calls here.

namespace clang {
class SemaCUDA;
class VarDecl;
} // namespace clang

namespace cudatidy {

/// nvcc only warns of a `__shared__` variable with a constructor, such as a
/// `cuda::barrier`. Clang would drop the variable and all that uses it.
void allowAnyInitializer(clang::SemaCUDA *, clang::VarDecl *) asm(
    "__wrap__ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE");
void allowAnyInitializer(clang::SemaCUDA *, clang::VarDecl *) {}

} // namespace cudatidy
