#include "MarkedProject.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class Browser : public MarkedProject {
protected:
  /// Opens the report in Chromium and returns what \p Script returns. It runs
  /// in a page around the report, since the report allows no script but its
  /// own.
  json::Value inspect(const Results &All, StringRef Script,
                      const std::string &Verdicts = "") {
    run(All,
        {.Style = Format::HTML, .Output = "report.html", .Verdicts = Verdicts});
    write("outer.html", (R"(<meta charset="utf-8">
      <iframe src="report.html" width="1300" height="800"></iframe><script>
      onload = () => {
        const page = frames[0].document;
        const all = (selector) => [...page.querySelectorAll(selector)];
        const texts = (selector) => all(selector).map((node) => node.textContent);
        const click = (text) => all('button').find((b) => b.textContent.startsWith(text)).click();
        const enter = (id, value) => {
          page.getElementById(id).value = value;
          page.getElementById(id).dispatchEvent(new Event('input', {bubbles: true}));
        };
        const result = JSON.stringify((() => {)" +
                         Script + R"(})());
        document.body.textContent = result.replace(
            /[<>&]/g, (c) => '\\u00' + c.charCodeAt(0).toString(16));
      };</script>)")
                            .str());
    Outcome Dump =
        shell("chromium $([ $EUID = 0 ] && echo --no-sandbox) --headless "
              "--disable-gpu --no-first-run "
              "--disable-background-networking --disable-component-update "
              "--disable-sync "
              "--user-data-dir=../profile --allow-file-access-from-files "
              "--enable-logging=stderr "
              "--dump-dom \"file://${PWD//%/%25}/outer.html\"");
    EXPECT_EQ(Dump.Status, 0) << Dump.Log;
    EXPECT_THAT(Dump.Log, Not(HasSubstr("CONSOLE")));
    return parsed(
        StringRef(Dump.Out).split("<body>").second.split("</body>").first);
  }

  Finding predicting(unsigned Line, StringRef Check,
                     StringRef Prediction) const {
    Finding Found = finding("src/blur.cu", Line, 1, Check);
    Found.Prediction = *parsed(Prediction).getAsObject();
    return Found;
  }
};

TEST_F(Browser, ShowsFindingsByPriorityWithTheirWitnesses) {
  Results All = sample();
  Finding Banks = predicting(1, "cuda-bank-conflict",
                             R"({"passes": 16, "idealPasses": 1})");
  json::Array Offsets;
  for (int Lane = 0; Lane < 32; ++Lane)
    Offsets.push_back(Lane * 64);
  Banks.Prediction["laneOffsets"] = std::move(Offsets);
  append_values(
      All.Findings, Banks,
      predicting(2, "cuda-warp-mask", R"({"mask": 4294967295, "lanes": 255})"),
      predicting(
          2, "cuda-shared-race",
          R"({"block": [32, 2, 1], "earlierThread": 1, "laterThread": 33})"),
      predicting(2, "cuda-exit-before-barrier",
                 R"({"block": [8, 8, 1], "exampleThreads": [[0, 3], [8, 8]]})"),
      predicting(2, "cuda-spin-wait", "{}"));
  json::Value Seen = inspect(All, R"(return {
      order: texts('.check').join(' '),
      cells: all('article').map((card) => ['yes', 'no', 'bad'].map(
          (tone) => card.querySelectorAll('rect.' + tone).length)),
      fault: texts('.fault mark')[0], notes: texts('article:first-child .note'),
      fixed: texts('.added'), gaps: texts('#notices li').length, totals: texts('#totals b')};)");
  EXPECT_EQ(at(Seen, "order"),
            "cuda-divergent-barrier cuda-exit-before-barrier cuda-spin-wait "
            "cuda-shared-race "
            "cuda-warp-mask cuda-bank-conflict cuda-uncoalesced-access");
  EXPECT_EQ(
      at(Seen, "cells"),
      "[[10,54,0],[5,59,0],[0,0,0],[1,0,1],[16,0,24],[34,0,30],[64,32,0]]");
  EXPECT_EQ(at(Seen, "fault"), "__syncthreads");
  EXPECT_EQ(at(Seen, "notes/0"), "2'row' comes from 'threadIdx.x'");
  EXPECT_EQ(at(Seen, "fixed/0"), "+    __syncwarp();");
  EXPECT_EQ(at(Seen, "gaps"), "2");
  EXPECT_EQ(at(Seen, "totals"), R"(["5","2","1 of 2","1 of 2"])");
}

TEST_F(Browser, SourceAndNamesStayText) {
  std::string Markup = "</script><!--<script><img src=x>@DATA@&amp;";
  write("<img src=x>/__proto__", Markup);
  Finding Found = finding("<img src=x>/__proto__", 1, 1, Markup);
  Found.Message = Found.Kernel = Markup;
  Found.Notes = {{Found.Where, Markup}};
  json::Value Seen = inspect(
      {{Found}, {{path("<img>"), "", Coverage::Lost, Markup}}, {Markup}},
      "return [all('img').length, texts('h3')[0], texts('.fault > "
      ":last-child')[0], texts('.head code')[0]];");
  EXPECT_EQ(Seen, (json::Value{0, Markup, Markup, "<img src=x>/__proto__:1"}));
}

TEST_F(Browser, ShowsVerdicts) {
  write(
      "verdicts.json",
      R"({"format": "cuda-tidy-verdicts", "version": 1, "gpu": "H100", "verdicts": [
    {"check": "cuda-divergent-barrier", "file": "/gpu/src/blur.cu", "line": 5, "verdict": "confirmed", "evidence": "54 skipped"},
    {"check": "cuda-uncoalesced-access", "file": "lur.cu", "line": 3, "verdict": "refuted"},
    {"check": "cuda-spin-wait", "file": "src/blur.cu", "line": 2, "verdict": "missed", "evidence": "hung"}]})");
  json::Value Seen = inspect(sample(), R"(const verdicts = texts('.verdict b');
      enter('verdict', 'no verdict');
      return {verdicts, rest: texts('.check'), missed: texts('.missed li')};)",
                             "verdicts.json");
  EXPECT_EQ(
      Seen,
      parsed(
          R"({"verdicts": ["GPU: confirmed"], "rest": ["cuda-uncoalesced-access"],
                             "missed": ["src/blur.cu:2 hung [cuda-spin-wait]"]})"));
}

TEST_F(Browser, FiltersTenThousandFindingsAndDrawsFew) {
  Results All;
  for (unsigned I = 0; I < 10000; ++I)
    All.Findings.push_back(
        finding(formatv("src/d{0}/f{1}.cu", I % 10, I % 100).str(), 1 + I, 1,
                I < 2000 ? "cuda-spin-wait" : "cuda-bank-conflict"));
  json::Value Seen = inspect(All, R"(const seen = [all('article').length];
      const count = () => seen.push(texts('#count')[0].split(' ')[0]);
      click('Show more'); seen.push(all('article').length);
      click('d3/'); count();
      click('cuda-spin-wait'); count();
      click('f13.cu'); count();
      click('Clear'); enter('kind', 'performance'); count();
      enter('search', 'F7.CU blur'); count();
      return seen;)");
  EXPECT_EQ(Seen, (json::Value{20, 40, "1,000", "200", "20", "8,000", "80"}));
}

} // namespace
} // namespace cudatidy
