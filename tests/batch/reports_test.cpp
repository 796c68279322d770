#include <gtest/gtest.h>

#include "batch/reports/csv.hpp"
#include "batch/reports/gallery.hpp"
#include "batch/result_json.hpp"
#include "batch/results.hpp"

namespace redseal::batch {
namespace {

Verdict verdict_with(const PageRecord& second) { return Findings(result_of("a", {page_with(1, 0), second})).verdict(); }

TEST(Verdict, NoSealNeedsEveryPageReadInColourAndClear) {
  PageRecord grey = page_with(2, 0);
  grey.colour = false;
  PageRecord close = page_with(2, 0);
  close.unsure = true;
  Result partly_read = result_of("a", {page_with(1, 0)});
  partly_read.page_count = 2;

  EXPECT_EQ(verdict_with(page_with(2, 0)), Verdict::no_seal);
  EXPECT_EQ(verdict_with(page_with(2, 1)), Verdict::sealed);
  EXPECT_EQ(verdict_with(grey), Verdict::unsure);
  EXPECT_EQ(verdict_with(close), Verdict::unsure);
  EXPECT_EQ(verdict_with(failure(2, "damaged")), Verdict::failed);
  EXPECT_EQ(Findings(partly_read).verdict(), Verdict::unsure);
}

TEST(Csv, CountsWholeAndPartialSealsWithTheirPages) {
  Result result = result_of("合同.pdf", {page_with(1, 2), failure(2, "damaged"), page_with(3, 1)});
  result.pages[0].seals[1].partial = true;
  EXPECT_EQ(document_row(result, Findings(result)), "\"合同.pdf\",sealed,3,2,1 3,1,1,,,2,\"damaged\"\r\n");
}

TEST(Csv, HasARowForEachSeal) {
  EXPECT_EQ(seal_rows(result_of("a.jpg")),
            "\"a.jpg\",1,1,round,0.9,false,10,20,30,40,40.5,40,#d8323c,\"a.jpg.seal-1.png\"\r\n");
}

TEST(Csv, NamesStayText) {
  EXPECT_EQ(csv_text("a,\"b\"\xff"), R"("a,""b""\xff")");
  for (const std::string name : {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1"}) {
    EXPECT_EQ(csv_text(name), "\"'" + name + '"');
  }
}

TEST(Gallery, NamesStayTextAndLinksAreEscaped) {
  const Result result = result_of("<!--</script> #1?.jpg");
  const std::string entry = gallery_entry(result, Findings(result), "/out");
  EXPECT_EQ(entry.find('<'), std::string::npos);
  EXPECT_NE(entry.find("\"../in/%3C%21--%3C/script%3E%20%231%3F.jpg\""), std::string::npos) << entry;
}

TEST(Gallery, LinksToNoWebPage) {
  const Result result = result_of("scan.html");
  EXPECT_EQ(gallery_entry(result, Findings(result), "/out").find("../in/"), std::string::npos);
}

TEST(JsonLines, GiveTheBytesOfANameThatIsNotUtf8) {
  EXPECT_EQ(json_lines(result_of("\xff", {failure(0, "damaged")}), "out"),
            R"({"input":"\\xff","input_bytes":[255],"error":"damaged"})"
            "\n");
}

}  // namespace
}  // namespace redseal::batch
