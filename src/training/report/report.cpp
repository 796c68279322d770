#include "training/report/report.hpp"

#include <fmt/core.h>

#include <numeric>

#include "extract/extract_page.hpp"
#include "io/base64.hpp"
#include "io/jpeg.hpp"
#include "io/text.hpp"
#include "model/perceptrons.hpp"
#include "seal/describe.hpp"
#include "training/comparison.hpp"
#include "training/report/charts.hpp"
#include "training/report/overlay.hpp"

namespace redseal::embedded {
std::string_view training_report_css();
}

namespace redseal::training {
namespace {

constexpr std::size_t kWorstPages = 6;
constexpr std::size_t kMostWeights = 30;
constexpr int kOverlayQuality = 90;

std::string section(std::string_view title, std::string_view explanation, std::string_view content) {
  return fmt::format("<h2>{}</h2>\n<p>{}</p>\n<div class=\"row\">{}</div>\n", title, explanation, content);
}

std::string comparison_section(const Training& training) {
  std::string html;
  for (const ComparisonTable& table : comparison_tables(training)) {
    html += fmt::format("<table><caption>{}</caption><tr><th></th><th>old</th><th>new</th></tr>", table.title);
    for (const auto& row : table.rows)
      html += fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td></tr>", row.figure, row.old_model, row.new_model);
    html += "</table>\n";
  }
  return section(
      "Old and new",
      training.held_out
          ? "The held-out figures come from a second model, trained in the same way without those pages: expect "
            "the like on new pages. The saved model learned from all pages, so its own figures flatter it."
          : "The new model learned from these pages, so the figures flatter it.",
      html);
}

std::string notes_section(const std::vector<std::string>& notes) {
  std::string items;
  for (const std::string& note : notes) items += "<li>" + io::escape_html(note) + "</li>\n";
  return notes.empty() ? "" : "<h2>Notes</h2>\n<ul>" + items + "</ul>\n";
}

/// Only the direction of a separator matters, so each is scaled to make its largest weight 1.
std::vector<double> relative(std::vector<double> weights) {
  const double largest = cv::norm(weights, cv::NORM_INF);
  for (double& weight : weights) weight = largest > 0 ? weight / largest : 0;
  return weights;
}

std::string weight_table(std::string_view title, std::span<const std::string_view> names,
                         const learn::Linear& old_model, const learn::Linear& new_model) {
  const std::vector<double> before = relative(old_model.weights);
  const std::vector<double> after = relative(new_model.weights);
  std::vector<std::size_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return std::abs(after[i]); });
  order.resize(std::min(order.size(), kMostWeights));

  std::string html =
      fmt::format("<table><caption>{}{}</caption><tr><th></th><th>old</th><th>new</th><th></th></tr>", title,
                  order.size() < names.size() ? fmt::format(" ({} of {})", order.size(), names.size()) : "");
  for (const std::size_t i : order) {
    html += fmt::format(
        R"(<tr><td>{}</td><td>{:+.2f}</td><td>{:+.2f}</td><td class="bar"><i style="margin-left:{:.0f}%;width:{:.0f}%"></i></td></tr>)",
        names[i], before[i], after[i], 50 + 50 * std::min(after[i], 0.0), 50 * std::abs(after[i]));
  }
  return html + "</table>\n";
}

std::string weights_section(const Perceptrons& before, const Perceptrons& after) {
  const auto summary = [](const Perceptrons& model) {
    return learn::to_linear(model.finder.classifier.dual, seal_feature_names().size());
  };
  return section(
      "Weights",
      "A positive weight speaks for ink or for a seal; each perceptron's largest is shown as 1. The seal "
      "perceptron has a kernel in place of weights, so its table shows how its seals differ from its other samples.",
      "<div>" +
          weight_table("Ink by colour, on the whole page", kMarkerFeatureNames, before.finder.markers.back().linear,
                       after.finder.markers.back().linear) +
          weight_table("Ink within a seal", pixel_feature_names(), before.pixel.linear, after.pixel.linear) + "</div>" +
          weight_table("Seal or not", seal_feature_names(), summary(before), summary(after)));
}

std::string overlay_figure(const TestedPage& page) {
  const LabelledPage labelled = page.example.load();
  const PageResult found = extract_page(*labelled.page, page.model, {}, {.cutouts = false}).result;
  const auto& [seals, pixels] = page.score;
  return fmt::format(R"(<figure><figcaption>{}<small>{}: {} found, {} missed, {} false{}</small></figcaption>
<img alt="The page with its errors" src="data:image/jpeg;base64,{}"></figure>)",
                     io::escape_html(page.example.name), page.held_out ? "Held out" : "Learned", seals.found,
                     seals.missed, seals.false_finds, pixels.f1() ? "; pixel F1 " + format_ratio(pixels.f1()) : "",
                     io::to_base64(io::encode_jpeg(error_overlay(labelled, found), kOverlayQuality)));
}

std::string worst_pages_section(std::vector<TestedPage> pages) {
  std::erase_if(pages,
                [](const TestedPage& page) { return page.score.seals.errors() + page.score.pixels.errors() == 0; });
  std::ranges::stable_sort(pages, std::greater(), [](const TestedPage& page) {
    return std::pair(page.score.seals.errors(), -page.score.pixels.f1().value_or(1));
  });
  std::string html;
  for (const TestedPage& page : std::span(pages).first(std::min(pages.size(), kWorstPages)))
    html += overlay_figure(page);
  return section("Worst pages",
                 pages.empty() ? "No page has an error." : R"(Boxes and pixels: <b class="right">found</b>,
<b class="missed">missed</b>, <b class="false">false</b>. Check the annotation first: it is often what is wrong.)",
                 html);
}

}  // namespace

std::string report_page(const Training& training, const Fitted& fitted, const Model& old,
                        std::vector<TestedPage> pages) {
  const Perceptrons& perceptrons = fitted.model.perceptrons();
  std::string html = fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="generator" content="redseal">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>redseal training report</title><style>{}</style></head><body>
<h1>Training report</h1>
<p class="verdict{}">{}</p>
)",
                                 embedded::training_report_css(), training.worse ? " worse" : "", training.verdict);
  html += comparison_section(training) + notes_section(training.notes) + worst_pages_section(std::move(pages));
  html += section(
      "Learning curves",
      "Mistakes in each pass over the samples. The seal curve should fall to near zero; if it is still falling at the "
      "end, raise --epochs. Ink and paper overlap at the edges of strokes, so the pixel curve levels off early and "
      "well above zero.",
      learning_curve("Ink within a seal", fitted.pixel_epochs) + learning_curve("Seal or not", fitted.seal_epochs));
  html +=
      section("Pixels in colour space",
              "Training pixels relative to their paper, which lies at 0, 0: ink in crimson, the rest "
              "in grey. The line is the decision boundary of the perceptron that marks the newest ink. Many ink pixels "
              "outside it mean that the pages hold more than one ink, or that boxes surround something else.",
              colour_plots(fitted.colours, perceptrons.finder.markers.back()));
  return html + weights_section(old.perceptrons(), perceptrons) + "</body></html>\n";
}

}  // namespace redseal::training
