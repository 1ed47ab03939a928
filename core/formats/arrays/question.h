#pragma once

#include "core/error.h"

namespace attnlab {

/// The refusal of a text that one of the TextOptions would settle.
class ReadingQuestion : public Error {
public:
    /// `withFlag` says the same as `cause`, and then which flag to pass.
    ReadingQuestion(Message cause, const Message& withFlag) : Error(withFlag), cause_(std::move(cause)) {}

    /// For a window, which offers choices in place of flags.
    const Message& cause() const { return cause_; }

private:
    Message cause_;
};

} // namespace attnlab
