#include "generator/drawing.hpp"

namespace redseal::generator {
namespace {

struct Artist {
  Sketch* draw;
  bool displaces_text;
};

/// In the order of `Clutter`.
constexpr Artist kArtists[] = {
    {print::header, true},      {print::rule, false},       {art::emblem, true},         {art::logo, true},
    {art::border, false},       {print::grid, true},        {print::filled_cells, true}, {print::flow_chart, true},
    {print::banner, true},      {print::paragraph, true},   {print::character, true},    {print::serial_number, true},
    {hand::pen_loop, false},    {hand::pen_ticks, false},   {hand::handwriting, false},  {hand::signature, false},
    {hand::highlighter, false}, {hand::fingerprint, false}, {art::photograph, true},     {art::chart, true},
    {print::barcode, true},     {print::watermark, false},  {hand::brush, false},        {signs::icons, true},
    {signs::flag, true},        {signs::rosette, true},     {signs::entry_boxes, true},  {signs::stain, false}};
static_assert(std::size(kArtists) == static_cast<int>(Clutter::stain) + 1);

}  // namespace

void draw_item(const Canvas& page, const Item& item) {
  Random random(item.seed, 3);
  kArtists[static_cast<int>(item.kind)].draw(page.ink(item.colour), item.area, random);
}

bool displaces_text(Clutter kind) { return kArtists[static_cast<int>(kind)].displaces_text; }

}  // namespace redseal::generator
