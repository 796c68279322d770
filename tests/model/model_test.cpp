#include "redseal/model.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "redseal/error.hpp"
#include "support/sheets.hpp"

namespace redseal {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Saved by the first release. It must open and work in every later one, so it is never rebuilt.
Model first_format() { return Model::load(REDSEAL_SOURCE_DIR "/tests/model/version-1.json"); }

auto refusal(std::string_view from, std::string_view to) {
  std::string text = first_format().to_json();
  return [text = text.replace(text.find(from), from.size(), to)] { Model::from_json(text); };
}

TEST(ModelFile, OfVersionOneStillFindsASeal) {
  const generator::Sheet sheet =
      generator::render({.layout = generator::Layout::letter, .stamps = {{}}, .capture = kScanner});
  EXPECT_EQ(seal_errors(sheet, first_format()), 0);
  EXPECT_GT(f1_of_masks(extract_sheet(sheet, {}, first_format()).result.mask(), sheet.mask), 0.9);
}

TEST(ModelFile, ComesBackUnchanged) {
  const std::string text = Model::builtin().to_json();
  EXPECT_EQ(Model::from_json(text).to_json(), text);
  EXPECT_THAT(text, HasSubstr("\"outline_inked\""));
}

TEST(ModelFile, NamesWhatIsWrongWithIt) {
  EXPECT_THAT(refusal("\"version\": 1", "\"version\": 2"), ThrowsMessage<Error>(HasSubstr("newer redseal")));
  EXPECT_THAT(refusal("redseal-model", "other"), ThrowsMessage<Error>(HasSubstr("not a redseal model")));
  EXPECT_THAT(refusal("\"darkness\"", "\"dark\""), ThrowsMessage<Error>(HasSubstr("\"darkness\" is missing")));
  EXPECT_THAT(refusal("\"gamma\": ", "\"gamma\": -"), ThrowsMessage<Error>(HasSubstr("\"gamma\" is not above 0")));
  EXPECT_THAT([] { Model::load("no-such-model.json"); }, ThrowsMessage<Error>(HasSubstr("no-such-model.json")));
}

RC_GTEST_PROP(ModelFile, CutAnywhereIsRefused, ()) {
  static const std::string text = first_format().to_json();
  const auto length = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.rfind('}')));
  RC_ASSERT_THROWS_AS(Model::from_json(text.substr(0, length)), Error);
}

}  // namespace
}  // namespace redseal
