#include <opencv2/imgproc.hpp>

#include "generator/drawing.hpp"
#include "generator/press.hpp"
#include "io/jpeg.hpp"

namespace redseal::generator {
namespace {

constexpr double kMillimetresPerInch = 25.4;

void multiply_by(cv::Mat image, const cv::Mat& filter) { cv::multiply(image, filter, image, 1.0 / 255); }

/// `colour` times `shade` (CV_32F), enlarged to `size`.
cv::Mat shaded(cv::Vec3d colour, const cv::Mat& shade, cv::Size size) {
  std::vector<cv::Mat> planes(3);
  for (int channel = 0; channel < 3; ++channel) shade.convertTo(planes[channel], CV_8U, colour[channel]);
  cv::Mat picture;
  cv::merge(planes, picture);
  cv::resize(picture, picture, size);
  return picture;
}

View view_of(const Scene& scene, Random& random) {
  const double scale = scene.dpi / kMillimetresPerInch;
  View view{{cvRound(scene.size.width * scale), cvRound(scene.size.height * scale)},
            {},
            {{}, scene.size},
            scene.capture.blur};
  const Capture& capture = scene.capture;
  std::vector<cv::Point2f> from;
  std::vector<cv::Point2f> to;
  for (const Point& corner : {Point(0, 0), Point(1, 0), Point(1, 1), Point(0, 1)}) {
    const Point share = corner + (Point(1, 1) - 2 * corner) * capture.desk + random.offset(capture.slant);
    from.emplace_back(at(view.paper, corner.x, corner.y));
    to.emplace_back(at(view.paper, share.x, share.y) * scale);
  }
  view.to_pixels = cv::getPerspectiveTransform(from, to);
  if (capture.desk == 0) view.paper = inset(view.paper, -scene.size.width * (0.01 + 2 * capture.slant));
  return view;
}

cv::Mat blank_paper(const Scene& scene, const View& view, Random& random) {
  if (scene.texture == 0) return {view.size, CV_8UC3, cv::Scalar(scene.paper)};
  const cv::Size coarse(view.size.width / 4 + 1, view.size.height / 4 + 1);
  cv::Mat shade = random.field(coarse, coarse.width / 5.0) * (0.02 * scene.texture) + 1;
  shade += random.field(coarse, 1.5) * (0.015 * scene.texture);
  cv::Mat paper = shaded(scene.paper, shade, view.size);
  if (random.chance(0.3)) {
    const cv::Vec3b tint = random.colour({{200, 195, 250}, {170, 225, 245}, {240, 220, 190}, {200, 235, 200}});
    const Canvas waves = Canvas(paper, view.to_pixels).ink(mix(kWhite, tint, scene.texture));
    const double pitch = random.real(2, 5);
    for (int row = 0; row * pitch < scene.size.height; ++row) {
      waves.stroke(
          trace(80, [&](double t) { return Point(t * scene.size.width, (row + std::sin(t * 50 + row * 2)) * pitch); }),
          0.3);
    }
  }
  return paper;
}

/// Wood, cloth or a dark table around the paper, and sometimes the thumb that holds it.
void lay_on_desk(cv::Mat& page, const View& view, Random& random) {
  const cv::Vec3b colour =
      random.colour({{60, 95, 150}, {45, 60, 125}, {105, 155, 205}, {35, 35, 38}, {150, 150, 150}, {40, 35, 150}});
  const cv::Size grain = random.pick<cv::Size>({{6, 200}, {200, 6}, {60, 60}});
  cv::Mat desk = shaded(colour, random.field(grain, 1.5) * random.real(0.02, 0.14) + 1, view.size);
  cv::Mat inside = cv::Mat::zeros(view.size, CV_8U);
  Canvas(inside, view.to_pixels).cover(kWhite).fill(rectangle(view.paper));
  desk.copyTo(page, inside < 128);
  if (!random.chance(0.25)) return;
  const Point tip = at(view.paper, 0, random.real(0.2, 0.6));
  const Canvas thumb = Canvas(page, view.to_pixels).moved(tip, random.around(0.6));
  const cv::Vec3b skin = random.colour({{135, 160, 220}, {100, 125, 190}, {70, 95, 150}});
  thumb.cover(skin).fill(rectangle({-60, -10, 72, 20}, 9.9));
  thumb.cover(mix(skin, {200, 190, 245}, 0.6)).fill(rectangle({-3, -6, 13, 12}, 5));
}

void light(cv::Mat& page, const Capture& capture, Random& random) {
  if (capture.shadow == 0 && capture.light == cv::Vec3d::all(1)) return;
  constexpr int kSide = 64;
  constexpr double kFull = 200;  // Leaves room for overexposure.
  cv::Mat shade = random.field({kSide, kSide}, random.real(25, 70));
  if (random.chance(0.3)) {  // The edge of the photographer's shadow.
    const Point centre = random.point({0, kSide * 0.7, kSide, kSide * 0.5});
    cv::circle(shade, centre, random.integer(15, 30), -3, cv::FILLED);
    cv::GaussianBlur(shade, shade, {}, random.real(1, 4));
  }
  cv::normalize(shade, shade, 1 - capture.shadow, 1, cv::NORM_MINMAX);
  cv::multiply(page, shaded(capture.light * kFull, shade, page.size()), page, 1 / kFull);
}

void shift_colour_planes(cv::Mat& page, double pixels, Random& random) {
  const Point shift = polar(std::min(pixels, 1.0), random.real(0, kTurn));
  std::vector<cv::Mat> planes;
  cv::split(page, planes);
  const auto taps = [](double by) { return cv::Matx13f(std::max(-by, 0.0), 1 - std::abs(by), std::max(by, 0.0)); };
  cv::sepFilter2D(planes[2], planes[2], -1, taps(shift.x), taps(shift.y));
  cv::merge(planes, page);
}

/// Each row takes a random stretch of one strip of noise, which is far cheaper than fresh numbers.
void add_noise(Sheet& sheet, double sigma, Random& random) {
  constexpr int kSlack = 4096;
  const int width = sheet.image.cols;
  cv::Mat grey = random.field({width + kSlack, 1}, 1) * sigma;
  cv::cvtColor(grey, grey, cv::COLOR_GRAY2BGR);
  cv::Mat_<short> strip;
  cv::add(grey.reshape(1), random.field({3 * grey.cols, 1}, 1) * (sigma * 0.6), strip, cv::noArray(), CV_16S);
  for (int y = 0; y < sheet.image.rows; ++y) {
    const short* noise = strip[0] + 3 * random.integer(0, kSlack);
    for (uchar* row : {sheet.image.ptr(y), sheet.unsealed.ptr(y)}) {
      for (int i = 0; i < 3 * width; ++i) row[i] = std::clamp<short>(row[i] + noise[i], 0, 255);
    }
  }
}

}  // namespace

Sheet render(const Scene& scene) {
  Random random(scene.seed, 4);
  const Capture& capture = scene.capture;
  const View view = view_of(scene, random);
  Sheet sheet{{}, blank_paper(scene, view, random), cv::Mat::zeros(view.size, CV_8U), scene.dpi, {}, {}};
  cv::Mat& page = sheet.unsealed;

  const Canvas canvas(page, view.to_pixels);
  sheet.words = draw_layout(canvas, scene);
  for (const Item& item : scene.clutter) draw_item(canvas, item);
  if (capture.desk > 0) lay_on_desk(page, view, random);
  if (capture.fringe > 0) shift_colour_planes(page, capture.fringe, random);
  if (capture.blur > 0) cv::GaussianBlur(page, page, {}, capture.blur);
  for (const Stamp& decoy : scene.decoys) {
    if (const auto impression = press(decoy, view)) multiply_by(page(impression->area), impression->on_white);
  }
  light(page, capture, random);

  sheet.image = page.clone();
  for (const Stamp& stamp : scene.stamps) {
    const auto impression = press(stamp, view);
    if (!impression) continue;
    multiply_by(sheet.image(impression->area), impression->on_white);
    sheet.mask(impression->area) |= impression->mask;
    sheet.seals.push_back(impression->seal);
  }
  if (capture.noise > 0) add_noise(sheet, capture.noise, random);
  if (capture.jpeg_quality > 0) {
    const auto decoded = io::open_jpeg(io::encode_jpeg(sheet.image, capture.jpeg_quality));
    decoded->read(decoded->bounds(), 1).copyTo(sheet.image);
  }
  return sheet;
}

}  // namespace redseal::generator
