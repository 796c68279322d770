#include "io/pdf/clean/cleaner.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <qpdf/QPDFPageObjectHelper.hh>
#include <qpdf/QPDFWriter.hh>

#include "io/pdf/clean/annotations.hpp"
#include "io/pdf/clean/leftovers.hpp"
#include "io/pdf/clean/new_image.hpp"
#include "io/pdf/clean/own_objects.hpp"
#include "io/pdf/clean/retouch.hpp"
#include "io/pdf/clean/spool.hpp"
#include "io/raster/raster.hpp"

namespace redseal::io::pdf {
namespace {

// The share of a seal's ink that removed and retouched objects must explain. The rest is print in the seal's colour.
constexpr double kLeastExplained = 0.75;
constexpr std::size_t kWriteBytes = 1 << 20;

Edits clean_scan(const Drawing& drawing, const PlainScan& scan, std::span<const Patch> patches) {
  Edits edits(drawing);
  std::size_t top = drawing.marks.size() - 1;
  while (!drawing.marks[top].is_leaf()) --top;
  edits.replace(top, patched_image(scan.image, scan.orientation, patches));
  for (std::size_t index = 0; index < top; ++index) {
    if (drawing.marks[index].kind == Kind::image) edits.remove(index);  // Hidden, and maybe with the same seal.
  }
  return edits;
}

/// Empty if a seal cannot be told from the rest of the page.
std::optional<Edits> clean_layers(const Drawing& drawing, const Layout& layout, const Page& page,
                                  std::span<const Patch> patches) {
  Edits edits(drawing);
  std::vector<Imprint> imprints;
  for (const Patch& patch : patches)
    remove_own_objects(drawing, layout, imprints.emplace_back(page, patch, patches), edits);
  retouch_images(drawing, layout, imprints, edits);
  const auto remains = [](const Imprint& imprint) { return imprint.share(~imprint.explained) > 1 - kLeastExplained; };
  if (std::ranges::any_of(imprints, remains)) return {};
  return edits;
}

void save(QPDF& pdf, AtomicFile& file) {
  // qpdf also writes from destructors, where an exception would end the process.
  std::exception_ptr failure;
  Bytes waiting;
  Sink sink([&](ByteView piece) {
    if (failure) return;
    try {
      waiting.insert(waiting.end(), piece.begin(), piece.end());
      if (waiting.size() < kWriteBytes) return;
      file.append(waiting);
      waiting.clear();
    } catch (...) {
      failure = std::current_exception();
    }
  });
  QPDFWriter writer(pdf);
  writer.setOutputPipeline(&sink);
  writer.setStreamDataMode(qpdf_s_preserve);
  writer.setDeterministicID(!pdf.isEncrypted());
  writer.write();
  if (failure) std::rethrow_exception(failure);
  file.append(waiting);
}

class PdfCleaner final : public Cleaner {
 public:
  PdfCleaner(const Source& source, ReadOptions options) : source_(source), options_(std::move(options)) {}

  void clean_page(int index, const Page& page, std::span<const Patch> patches) override {
    if (!patches.empty()) guarded([&] { clean(index, page, patches); });
  }

  std::vector<std::string> write(const std::filesystem::path& path) override {
    AtomicFile file(path);
    guarded([&] {
      if (!pdf_) return source_.copy_to(file);
      if (const int count = remove_signatures(*pdf_, retired_); count > 0) {
        notes_.push_back(
            fmt::format("removed {} digital signature{}, which cleaning voids", count, count > 1 ? "s" : ""));
      }
      remove_leftovers(*pdf_, retired_);
      if (has(get(pdf_->getRoot(), "/Names"), "/EmbeddedFiles")) notes_.emplace_back("attached files were not cleaned");
      save(*pdf_, file);
    });
    file.commit();
    return notes_;
  }

 private:
  Target target() {
    return Target(*pdf_, [this](const Object& stream, ByteView data) { spool_.store(stream, data); });
  }

  void clean(int index, const Page& pixels, std::span<const Patch> patches) {
    if (!pdf_) pdf_ = source_.open();
    const Object page = pdf_->getAllPages().at(index);
    Drawing drawing = read_drawing(page, Detail::all);
    const Layout layout = lay_out(drawing, options_);
    CV_Assert(layout.size == pixels.size());
    const auto is_inline = [](const Mark& mark) { return mark.kind == Kind::image && !mark.object.isInitialized(); };
    if (std::ranges::any_of(drawing.marks, is_inline)) {
      QPDFPageObjectHelper(page).externalizeInlineImages();
      drawing = read_drawing(page, Detail::all);
    }
    const std::optional<Edits> edits =
        layout.scan ? clean_scan(drawing, *layout.scan, patches) : clean_layers(drawing, layout, pixels, patches);
    if (edits) {
      apply(drawing, *edits);
    } else {
      flatten(drawing, layout, pixels, patches);
      notes_.push_back(fmt::format(
          "page {} became a picture, because its seal could not be told from its other objects", index + 1));
    }
    for (const char* key : {"/Thumb", "/PieceInfo", "/Metadata"}) erase(page, key);
  }

  void apply(const Drawing& drawing, const Edits& edits) {
    if (edits.touches(0, drawing.first_annotation)) write_contents(drawing, edits, target(), drawing.page);
    for (std::size_t index = 0; index < drawing.marks.size(); ++index) {
      const Mark& mark = drawing.marks[index];
      if (!edits.touches(index, mark.after) || !mark.object.isInitialized()) continue;
      retired_.insert(mark.object.getObjGen());
      if (mark.kind != Kind::annotation) continue;
      retired_.insert(appearance_of(mark.object).getObjGen());
      if (edits.removes(index)) {
        remove_annotation(drawing.page, mark.object);
      } else {
        Object(mark.object).replaceKey("/AP", write_appearance(drawing, edits, target(), index));
      }
    }
  }

  /// Puts one image in place of all that the page draws.
  void flatten(const Drawing& drawing, const Layout& layout, const Page& pixels, std::span<const Patch> patches) {
    Edits nothing(drawing);
    for (std::size_t index = 0; index < drawing.marks.size(); index = drawing.marks[index].after) nothing.remove(index);
    apply(drawing, nothing);

    Raster raster = raster_from_mat(pixels.read(pixels.bounds(), 1), {});
    apply_patches(raster, patches);
    const cv::Size2d size = layout.size;
    const QPDFMatrix placement =
        inverse(layout.to_pixels()) * QPDFMatrix(size.width, 0, 0, -size.height, 0, size.height);
    Object page = drawing.page;
    page.replaceKey("/Contents", target().stream({}, as_bytes(placement.unparse() + " cm/Page Do")));
    page.replaceKey("/Resources",
                    target().resources({{"/XObject", {{"/Page", target().image(new_image(raster.samples))}}}}));
  }

  const Source& source_;
  ReadOptions options_;
  Spool spool_;
  std::unique_ptr<QPDF> pdf_;  ///< Opened for the first sealed page.
  ObjectSet retired_;          ///< What the cleaned pages drew before they were changed.
  std::vector<std::string> notes_;
};

}  // namespace

std::unique_ptr<Cleaner> pdf_cleaner(const Source& source, const ReadOptions& options) {
  return std::make_unique<PdfCleaner>(source, options);
}

}  // namespace redseal::io::pdf
