#pragma once

#include "generator/canvas.hpp"
#include "generator/generator.hpp"
#include "generator/random.hpp"

/// Everything on the paper but the seals.
namespace redseal::generator {

std::vector<Word> draw_layout(const Canvas& page, const Scene& scene);
void draw_item(const Canvas& page, const Item& item);
/// Whether running text makes room for such an item. The rest is drawn over the text.
bool displaces_text(Clutter kind);

/// Draws one kind of clutter in `area`.
using Sketch = void(const Canvas& ink, Area area, Random& random);

namespace print {
Sketch header, rule, grid, filled_cells, flow_chart, banner, paragraph, character, serial_number, barcode, watermark;
}
namespace art {
Sketch emblem, logo, border, photograph, chart;
}
namespace hand {
Sketch pen_loop, pen_ticks, handwriting, signature, highlighter, fingerprint, brush;
}
namespace signs {
Sketch icons, flag, rosette, entry_boxes, stain;
}

}  // namespace redseal::generator
