#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "redseal/error.hpp"
#include "redseal/model.hpp"

namespace redseal {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Where the text of the sample with this index starts.
std::size_t sample_start(const std::string& text, int index) {
  std::size_t line = text.find("\"samples\"");
  for (int passed = 0; passed <= index; ++passed) line = text.find('\n', line + 1);
  return text.find('"', line) + 1;
}

TEST(ModelFile, ItsLayoutDoesNotMatter) {
  const std::string written = Model::builtin().to_json();
  const auto json = nlohmann::ordered_json::parse(written);
  std::string one_line_indented = written;
  one_line_indented.insert(sample_start(written, 5) - 1, 1, '\t');
  for (const std::string& text : {written, json.dump(), json.dump(2), one_line_indented}) {
    EXPECT_TRUE(Model::from_json(text).to_json() == written);
  }
}

TEST(ModelFile, NamesWhatIsWrongWithASample) {
  const std::string written = Model::builtin().to_json();
  const auto with = [&](const char* letters) {
    return [=] { Model::from_json(std::string(written).replace(sample_start(written, 5), 1, letters)); };
  };
  EXPECT_THAT(with("?"), ThrowsMessage<Error>(HasSubstr("unknown character")));
  EXPECT_THAT(with("aa"), ThrowsMessage<Error>(HasSubstr("wrong length")));
}

TEST(ModelFile, NamesTheLineOfAFaultAfterTheSamples) {
  const std::string text = Model::builtin().to_json() + "?";
  const std::string line = "line " + std::to_string(std::ranges::count(text, '\n') + 1) + ",";
  EXPECT_THAT([&] { Model::from_json(text); }, ThrowsMessage<Error>(HasSubstr(line)));
}

}  // namespace
}  // namespace redseal
