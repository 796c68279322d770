#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace redseal::training {

/// The class that each value of a mask stands for. A value is an index or grey level, "2", or a colour, "#ff0000".
using Legend = std::map<std::string, std::string>;

std::string colour_name(int red, int green, int blue);

/// Whether this is a file in which LabelMe, X-AnyLabeling or CVAT names the values of exported masks.
bool is_legend(const std::filesystem::path& file);
Legend read_legend(const std::filesystem::path& file, std::string_view text);

}  // namespace redseal::training
