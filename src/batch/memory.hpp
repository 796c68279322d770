#pragma once

namespace redseal::batch {

/// Fresh memory costs a page fault for every 4 KB, which takes as long as decoding into it. After this call, the
/// process keeps the buffers of one page for the next, and gets them from the system 2 MB at a time.
void keep_page_buffers();

}  // namespace redseal::batch
