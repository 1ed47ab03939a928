#pragma once

#include <functional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace attnlab {

/// A sentence for the user: an English pattern with %1…%9, and what goes in their place.
/// They are kept apart so that a user interface can translate the pattern.
class Message {
public:
    template <class... Arguments>
    explicit Message(const char* pattern, const Arguments&... arguments)
        : pattern_(pattern), arguments_{printed(arguments)...} {}

    const char* pattern() const { return pattern_; }
    const std::vector<std::string>& arguments() const { return arguments_; }
    std::string english() const;

private:
    template <class Value>
    static std::string printed(const Value& value) {
        std::ostringstream text;
        text << value;
        return text.str();
    }

    const char* pattern_;
    std::vector<std::string> arguments_;
};

/// Bad input or a failure, with a message that names the cause. `pattern` must be a literal.
class Error : public std::runtime_error {
public:
    template <class... Arguments>
    explicit Error(const char* pattern, const Arguments&... arguments)
        : Error(Message(pattern, arguments...)) {}
    explicit Error(const Message& message) : std::runtime_error(message.english()), message_(message) {}

    const Message& message() const { return message_; }

private:
    Message message_;
};

/// Thrown out of long work once its caller has asked for it to stop.
struct Cancelled : std::exception {};

/// Polled during long work, perhaps from several threads. The work throws Cancelled once it returns true. May
/// be empty.
using StopRequested = std::function<bool()>;

inline void throwIfStopped(const StopRequested& stop) {
    if (stop && stop())
        throw Cancelled();
}

} // namespace attnlab
