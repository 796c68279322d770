#include "generator/samples.hpp"

#include "generator/shapes.hpp"

namespace redseal::generator {
namespace {

const Capture kScan{.slant = 0.004, .blur = 0.45, .noise = 1.2, .jpeg_quality = 82};
const Capture kPhoto{.light = {0.78, 0.85, 0.9},
                     .shadow = 0.25,
                     .slant = 0.025,
                     .desk = 0.05,
                     .blur = 0.55,
                     .noise = 2,
                     .jpeg_quality = 82};
const cv::Vec3b kRed{35, 30, 215};
const cv::Vec3b kBluePen{150, 55, 35};

Scene contract() {
  return {
      .seed = 5,
      .size = {210, 297},
      .paper = {249, 251, 252},
      .layout = Layout::letter,
      .clutter = {{Clutter::header, {25, 14, 160, 24}, kRed, 5}, {Clutter::signature, {152, 228, 38, 14}, kBluePen, 3}},
      .stamps =
          {{.centre = {146, 232}, .size = 42, .angle = -12, .seed = 5},
           {.design = Design::square, .centre = {62, 238}, .size = 24, .angle = 4, .ink = {45, 45, 225}, .seed = 3}},
      .capture = kScan};
}

Scene invoice() {
  return {.seed = 22,
          .size = {220, 140},
          .paper = {240, 247, 250},
          .layout = Layout::invoice,
          .clutter = {{Clutter::serial_number, {165, 10, 38, 5}, kRed, 1},
                      {Clutter::barcode, {17, 7, 18, 18}, {50, 40, 40}, 1}},
          .stamps = {{.design = Design::invoice, .centre = {172, 114}, .angle = 8, .wear = 0.3, .seed = 8},
                     {.design = Design::office, .centre = {70, 82}, .size = 46, .angle = -14, .wear = 0.3, .seed = 8}},
          .capture = kPhoto};
}

Scene certificate() {
  const Area page(0, 0, 297, 210);
  return {.seed = 31,
          .size = page.size(),
          .dpi = 120,
          .paper = {228, 245, 252},
          .texture = 0.3,
          .layout = Layout::certificate,
          .clutter = {{Clutter::border, inset(page, 8), kRed, 2}, {Clutter::emblem, {134, 22, 29, 29}, kRed, 2}},
          .stamps = {{.centre = {204, 163},
                      .size = 42,
                      .angle = 20,
                      .ink = {110, 90, 240},
                      .strength = 0.7,
                      .wear = 0.5,
                      .seed = 31}},
          .capture = kScan};
}

Scene shrine() {
  const cv::Vec3b sumi{20, 20, 22};
  return {.seed = 41,
          .size = {120, 165},
          .paper = {236, 246, 250},
          .texture = 0.4,
          .clutter = {{Clutter::brush, {46, 14, 28, 138}, sumi, 1}, {Clutter::brush, {9, 25, 12, 120}, sumi, 2}},
          .stamps =
              {{.design = Design::square, .centre = {61, 86}, .size = 58, .angle = 2, .ink = {45, 70, 230}, .seed = 41},
               {.design = Design::hanko, .centre = {97, 26}, .size = 26, .ink = {45, 70, 230}, .seed = 42}},
          .capture = kScan};
}

Scene no_seal() {
  return {.seed = 4,
          .size = {210, 297},
          .dpi = 100,
          .layout = Layout::letter,
          .clutter = {{Clutter::emblem, {90, 8, 30, 30}, kRed, 1},
                      {Clutter::header, {25, 42, 160, 24}, kRed, 2},
                      {Clutter::pen_loop, {140, 252, 44, 26}, kRed, 3},
                      {Clutter::logo, {25, 262, 70, 20}, kRed, 4}},
          .capture = kScan};
}

}  // namespace

std::map<std::string, Scene> sample_scenes() {
  return {{"contract", contract()},
          {"invoice", invoice()},
          {"certificate", certificate()},
          {"shrine", shrine()},
          {"no-seal", no_seal()}};
}

}  // namespace redseal::generator
