#pragma once

namespace attnlab::kernels {

/// Has the allocator keep freed memory for the next run: fetching a long run's pages anew from the system
/// takes a fifth of its time. This affects the whole process, so it is for main() to call, before any thread.
void keepFreedMemory();

} // namespace attnlab::kernels
