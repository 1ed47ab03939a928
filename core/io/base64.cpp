#include "core/io/base64.h"

#include "core/error.h"

#include <array>

namespace attnlab {
namespace {

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace

std::string toBase64(std::string_view bytes) {
    std::string text;
    unsigned bits = 0;
    int held = 0;
    for (const char byte : bytes) {
        bits = bits << 8 | static_cast<unsigned char>(byte);
        for (held += 8; held >= 6; held -= 6)
            text += base64Digits[bits >> (held - 6) & 63];
    }
    if (held > 0)
        text += base64Digits[bits << (6 - held) & 63];
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::string fromBase64(std::string_view text) {
    std::array<int, 256> values;
    values.fill(-1);
    for (std::size_t i = 0; i < base64Digits.size(); ++i)
        values[static_cast<unsigned char>(base64Digits[i])] = static_cast<int>(i);

    std::string bytes;
    unsigned bits = 0;
    int held = 0;
    for (const char digit : text.substr(0, text.find_last_not_of('=') + 1)) {
        const int value = values[static_cast<unsigned char>(digit)];
        if (value < 0)
            throw Error("The embedded data is damaged: it is not base64.");
        bits = bits << 6 | static_cast<unsigned>(value);
        if ((held += 6) >= 8)
            bytes += static_cast<char>(bits >> (held -= 8));
    }
    return bytes;
}

} // namespace attnlab
