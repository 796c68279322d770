#pragma once

// Clang rejects qpdf 11.3's JSON.hh as C++20, and its other headers need only the name.
#ifdef __clang__
#define JSON_HH
class JSON;
#endif

#include <functional>
#include <map>
#include <opencv2/core/types.hpp>
#include <qpdf/Pipeline.hh>
#include <qpdf/QPDF.hh>
#include <qpdf/QPDFMatrix.hh>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "io/damage.hpp"
#include "io/files.hpp"

// qpdf's accessors warn or throw on an object of the wrong type. Real files are full of those, so these do neither.
namespace redseal::io::pdf {

using Object = QPDFObjectHandle;
using Entries = std::map<std::string, Object>;
using ObjectSet = std::set<QPDFObjGen>;

/// The value of a key of a dictionary or a stream; else null.
Object get(Object owner, const std::string& key);
/// The same, looking up the chain of parents, as pages and form fields do.
Object inherited(Object node, const std::string& key);
bool has(const Object& owner, const std::string& key);
/// Of a dictionary or a stream.
Entries entries(Object owner);
/// The items of an array, nothing for null, and any other object by itself.
std::vector<Object> items(Object list);

/// Does nothing if the owner is no dictionary, or lacks the key.
void erase(Object owner, const std::string& key);

std::string name_of(Object object);
double number_of(Object object, double fallback = 0);
cv::Rect2d rect_of(Object array);
QPDFMatrix matrix_of(Object array);

/// The upright box around a transformed one.
cv::Rect2d transformed(const QPDFMatrix& matrix, const cv::Rect2d& box);
/// First `inner`, then `outer`.
QPDFMatrix operator*(QPDFMatrix outer, const QPDFMatrix& inner);
/// All zero if there is none.
QPDFMatrix inverse(const QPDFMatrix& matrix);

/// Hands what qpdf writes to a function.
class Sink final : public Pipeline {
 public:
  explicit Sink(std::function<void(ByteView)> take) : Pipeline("sink", nullptr), take_(std::move(take)) {}
  void write(const unsigned char* data, std::size_t size) override { take_({data, size}); }
  void finish() override {}

 private:
  std::function<void(ByteView)> take_;
};

/// Undoes the stream's lossless filters, piece by piece. Throws if it is damaged, and returns false if the deflated
/// data lacks its end.
bool decode(Object stream, const std::function<void(ByteView)>& take);
/// Throws also if it is cut short or absurdly long.
std::string decoded(const Object& stream);

/// Runs `work`, and turns qpdf's exceptions into Errors.
template <class Work>
auto guarded(Work&& work) {
  try {
    return work();
  } catch (const Error&) {
    throw;
  } catch (const QPDFExc& error) {
    fail_damaged(Format::pdf, error.getMessageDetail());
  } catch (const std::runtime_error& error) {
    fail_damaged(Format::pdf, error.what());
  } catch (const std::logic_error& error) {
    fail_damaged(Format::pdf, error.what());
  }
}

}  // namespace redseal::io::pdf
