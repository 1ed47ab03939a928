#include "core/error.h"

namespace attnlab {

std::string Message::english() const {
    std::string text;
    for (const char* c = pattern_; *c != '\0'; ++c) {
        const auto index = static_cast<std::size_t>(c[1] - '1');
        if (*c == '%' && index < arguments_.size()) {
            text += arguments_[index];
            ++c;
        } else {
            text += *c;
        }
    }
    return text;
}

} // namespace attnlab
