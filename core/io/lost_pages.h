#pragma once

#include <string_view>

namespace attnlab {

struct GuardedRange;

/// Reading a mapped page that its file no longer has raises SIGBUS, which would end the program. While a
/// guard lives, its mapping turns to zeros instead. Any other SIGBUS goes where it went before. POSIX only.
class LostPageGuard {
public:
    explicit LostPageGuard(std::string_view mapping);
    ~LostPageGuard();
    LostPageGuard(const LostPageGuard&) = delete;
    LostPageGuard& operator=(const LostPageGuard&) = delete;

    bool lostAny() const;

private:
    GuardedRange* range_;
};

} // namespace attnlab
