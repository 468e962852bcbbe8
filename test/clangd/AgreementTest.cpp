#include "EditedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// The parameter says whether to use the installed toolkit.
class Agreement : public EditedProject, public WithParamInterface<bool> {
protected:
  void SetUp() override {
    EditedProject::SetUp();
    if (!GetParam())
      useNoToolkit();
    else if (!hasToolkit())
      GTEST_SKIP() << "needs a CUDA Toolkit; set CUDA_PATH to choose one";
  }

  /// clangd capitalises a message, and says if there are fixes.
  static std::string plain(StringRef Message) {
    if (!Message.consume_back(" (fix available)"))
      Message.consume_back(" (fixes available)");
    return Message.lower();
  }

  /// clangd offers a note that has a fix as a code action instead.
  static std::string describeAudited(const json::Value &Finding) {
    std::string Text = formatv(
        "{0}:{1}: {2} [{3}]", at(Finding, "line"), at(Finding, "column"),
        plain(at(Finding, "message")), at(Finding, "check"));
    if (const json::Array *Notes = Finding.getAsObject()->getArray("notes"))
      for (const json::Value &Note : *Notes)
        if (!Note.getAsObject()->get("fix"))
          Text += "\n" + at(Note, "line") + ": " + plain(at(Note, "message"));
    return Text;
  }

  static std::string describeShown(const json::Value &Shown) {
    std::string Text =
        formatv("{0}:{1}: {2} [{3}]", ordinal(Shown, "range/start/line"),
                ordinal(Shown, "range/start/character"),
                plain(at(Shown, "message")), at(Shown, "code"));
    for (const json::Value &Note :
         *Shown.getAsObject()->getArray("relatedInformation"))
      Text += formatv("\n{0}: {1}", ordinal(Note, "location/range/start/line"),
                      plain(at(Note, "message")));
    return Text;
  }

  /// An editor may show no error unless a header is missing. If there is a \p
  /// Buffer, each file is pasted into it, which saves most preambles.
  void compare(const Texts &Files, StringRef Buffer = "") {
    const Outcome Audit = shell(std::string("cuda-tidy . --format=json") +
                                (GetParam() ? "" : " --cuda-path=none"));
    ASSERT_EQ(Audit.Status, 1) << Audit.Log;
    const json::Value Report = parsed(Audit.Out);
    StringMap<Texts> Audited;
    for (const json::Value &One : *Report.getAsObject()->getArray("findings"))

      Audited[at(One, "file")].push_back(describeAudited(One));

    for (const std::string &File : Files) {
      const json::Array All = type(Buffer.empty() ? File : Buffer, read(File));
      const bool LacksHeader = any_of(All, [](const json::Value &One) {
        return at(One, "code") == "pp_file_not_found";
      });
      Texts Shown;
      for (const json::Value &One : All)
        if (StringRef(at(One, "code")).starts_with("cuda-")
                ? at(One, "severity") == "2"
                : at(One, "severity") == "1" && !LacksHeader)
          Shown.push_back(describeShown(One));
      EXPECT_THAT(Shown, UnorderedElementsAreArray(Audited[File])) << File;
    }
  }
};

TEST_P(Agreement, OnEveryCase) {
  compare(copySources("test/checks/cases"), "pasted.cu");
}

TEST_P(Agreement, OnTheDialectOfNvcc) {
  compare(copySources("test/driver/inputs"));
}

INSTANTIATE_TEST_SUITE_P(Toolkit, Agreement, Bool(), PrintToStringParamName());

} // namespace
} // namespace cudatidy
