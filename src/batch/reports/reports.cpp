#include "batch/reports/reports.hpp"

#include "batch/reports/csv.hpp"
#include "batch/reports/gallery.hpp"
#include "batch/result_json.hpp"
#include "io/files.hpp"

namespace redseal::batch {

namespace fs = std::filesystem;

Reports::File::File(const OutputFolder& folder, const fs::path& name, std::string_view start)
    : staged_(folder.staging() / name), stream_(staged_, std::ios::binary) {
  append(start);
}

void Reports::File::append(std::string_view text) {
  if (!(stream_ << text)) io::fail_to("write", staged_);
}

fs::path Reports::File::commit(OutputFolder& folder) {
  stream_.close();
  if (!stream_) io::fail_to("write", staged_);
  Result entry;
  entry.source = staged_.filename();
  entry.stem = staged_.stem();
  entry.files = {{staged_.extension(), fingerprint(staged_, Clock::modified)}};
  folder.commit(entry, folder.staging() / entry.stem, folder.journal().find(entry.source));
  return folder.path_of(entry, entry.files.front());
}

Reports::Reports(OutputFolder& folder)
    : folder_(folder),
      real_folder_(fs::canonical(folder.path())),
      gallery_(folder, "index.html", gallery_start()),
      documents_(folder, "documents.csv", documents_header()),
      seals_(folder, "seals.csv", seals_header()),
      records_(folder, "results.jsonl", "") {}

void Reports::add(const Result& result) {
  const Findings findings(result);
  gallery_.append(gallery_entry(result, findings, real_folder_));
  documents_.append(document_row(result, findings));
  seals_.append(seal_rows(result));
  records_.append(json_lines(result, folder_.path()));
}

std::vector<fs::path> Reports::commit() {
  gallery_.append(gallery_end());
  return {gallery_.commit(folder_), documents_.commit(folder_), seals_.commit(folder_), records_.commit(folder_)};
}

}  // namespace redseal::batch
