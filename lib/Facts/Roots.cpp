#include "Facts/Roots.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {
namespace {

bool isTheUsers(const Decl &Declared) {
  const SourceManager &Sources = Declared.getASTContext().getSourceManager();
  return Declared.getLocation().isValid() &&
         !Sources.isInSystemHeader(
             Sources.getExpansionLoc(Declared.getLocation()));
}

class Collector {
public:
  explicit Collector(UserFunctions &Into) : Into(Into) {}

  void visit(const Decl *Declared) {
    if (!Declared || Declared->isImplicit())
      return;
    if (const auto *Function = dyn_cast<FunctionDecl>(Declared)) {
      if (Function->isThisDeclarationADefinition() &&
          !Function->isDefaulted() && !Function->isDeleted())
        add(*Function);
    } else if (const auto *Template =
                   dyn_cast<FunctionTemplateDecl>(Declared)) {
      if (!Template->isThisDeclarationADefinition())
        return;
      for (const FunctionDecl *Instance : Template->specializations())
        if (const FunctionDecl *Definition = Instance->getDefinition();
            Definition && Definition->isTemplateInstantiation())
          add(*Definition);
      if (!Template->getTemplatedDecl()->isDefaulted() &&
          !Template->getTemplatedDecl()->isDeleted())
        add(*Template->getTemplatedDecl());
    } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(Declared)) {
      if (Class->isThisDeclarationADefinition())
        for (const ClassTemplateSpecializationDecl *Instance :
             Class->specializations())
          if (!Instance->isExplicitSpecialization())
            visit(Instance);
      visit(Class->getTemplatedDecl());
    } else if (const auto *Friend = dyn_cast<FriendDecl>(Declared)) {
      visit(Friend->getFriendDecl());
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl, ExportDecl>(
                   Declared) &&
               Seen.insert(Declared).second) {
      // A namespace that an error left open holds the headers that follow.
      for (const Decl *Member : cast<DeclContext>(Declared)->decls())
        if (isTheUsers(*Member))
          visit(Member);
    }
  }

  void dropInstantiatedTemplates() {
    for (auto *List : {&Into.Kernels, &Into.Device, &Into.Host})
      llvm::erase_if(*List, [&](const FunctionDecl *Function) {
        return Instantiated.contains(Function->getCanonicalDecl());
      });
  }

private:
  void add(const FunctionDecl &Function) {
    const bool IsKernel = Function.hasAttr<CUDAGlobalAttr>();
    // A member of an instantiated class has no body until it is used.
    const bool IsPending =
        !Function.getBody() &&
        (!IsKernel || Function.getTemplateInstantiationPattern());
    if (IsPending || !Seen.insert(&Function).second)
      return;
    if (const FunctionDecl *Pattern =
            Function.getTemplateInstantiationPattern();
        Pattern && Pattern != &Function)
      Instantiated.insert(Pattern->getCanonicalDecl());
    const auto *Device = Function.getAttr<CUDADeviceAttr>();
    (IsKernel                          ? Into.Kernels
     : Device && !Device->isImplicit() ? Into.Device
                                       : Into.Host)
        .push_back(&Function);
  }

  UserFunctions &Into;
  llvm::DenseSet<const Decl *> Seen, Instantiated;
};

} // namespace

UserFunctions::UserFunctions(ArrayRef<Decl *> TopLevel) {
  Collector Found(*this);
  for (const Decl *Declared : TopLevel)
    if (isTheUsers(*Declared))
      Found.visit(Declared);
  Found.dropInstantiatedTemplates();
}

} // namespace cudatidy
