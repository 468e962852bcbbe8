// Rules of Clang's that nvcc does not have and that no option turns off. The
// linker's --wrap sends Clang's calls here.

namespace cudatidy {

/// nvcc only warns of a `__shared__` variable with a constructor, such as a
/// `cuda::barrier`. Clang would drop the variable and all that uses it.
void allowAnyInitializer() asm(
    "__wrap__ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE");
void allowAnyInitializer() {}

/// nvcc lets a function be declared for one side and defined for both. Clang
/// would drop the definition.
void allowAnyTargets() asm("__wrap__ZN5clang8SemaCUDA19checkTargetOverloadEPNS_"
                           "12FunctionDeclERKNS_12LookupResultE");
void allowAnyTargets() {}

} // namespace cudatidy
