# Checks of Clang's that no option turns off. Each returns void and changes the
# tree only to drop what it rejects, so the linker sends its calls to a function
# that does nothing.
set(skipped_rules
  # nvcc only warns of a __shared__ variable with a constructor, such as a cuda::barrier.
  _ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE
  # nvcc lets a function be declared for one side and defined for both.
  _ZN5clang8SemaCUDA19checkTargetOverloadEPNS_12FunctionDeclERKNS_12LookupResultE
  # nvcc lets device code name the host's types, such as long double.
  _ZN5clang4Sema16checkTypeSupportENS_8QualTypeENS_14SourceLocationEPNS_9ValueDeclE
  # These two only look for warnings, and take a tenth of a parse full of templates.
  _ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb
  _ZN5clang4sema21AnalysisBasedWarnings13IssueWarningsENS1_6PolicyEPNS0_17FunctionScopeInfoEPKNS_4DeclENS_8QualTypeE)

foreach(rule IN LISTS skipped_rules)
  target_link_options(ClangStatic INTERFACE
    LINKER:--wrap=${rule},--defsym=__wrap_${rule}=cudaTidySkipRule)
endforeach()
