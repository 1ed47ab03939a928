#include "core/text/words.h"

#include <algorithm>

namespace attnlab {
namespace {

bool isOneOf(const std::string& word, std::string_view marks) {
    return word.size() == 1 && marks.find(word.front()) != std::string_view::npos;
}

bool isDigits(const std::string& word) {
    return !word.empty() && std::ranges::all_of(word, [](char c) { return c >= '0' && c <= '9'; });
}

bool isAscii(const std::string& word) {
    return std::ranges::all_of(word, [](unsigned char c) { return c < 0x80; });
}

/// On which sides a word touches its neighbours.
struct Touches {
    bool left = false;
    bool right = false;
};

/// Decides for each word in turn; it has to remember which quotation marks are open.
class WordSpacer {
public:
    WordSpacer(const std::vector<std::string>& words, std::string_view language)
        : words_(words), language_(language) {}

    Touches next(std::size_t i) {
        const std::string& word = words_[i];
        if (isOneOf(word, ".,:") && isInNumber(i))
            return {true, true};
        if (word == "\"")
            return quote(doubleOpen_);
        if (word == "'")
            return !singleOpen_ && isPossessive(i) ? Touches{true, false} : quote(singleOpen_);
        if (word == "-")
            return i == 0 || isOneOf(at(i - 1), ".?!:,") ? Touches{} : Touches{true, true};
        if (word == "/" || (language_ == "zh" && !isAscii(word)))
            return {true, true};
        const bool french = language_ == "fr";
        const bool elision = word.ends_with('\'');
        return {isOneOf(word, french ? ".,)]" : ".,)]?!:;%"),
                elision || isOneOf(word, french ? "([" : "([$")};
    }

private:
    std::string at(std::size_t i) const { return i < words_.size() ? words_[i] : ""; }

    static Touches quote(bool& open) {
        open = !open;
        return {!open, open};
    }

    /// 2:30, 3.5 and 1,000, but not "may 1, 2013".
    bool isInNumber(std::size_t i) const {
        const bool list = words_[i] == "," && language_ != "fr" && at(i + 1).size() != 3;
        return isDigits(at(i - 1)) && isDigits(at(i + 1)) && !list;
    }

    /// "my parents' house": no later mark could close it as a quotation.
    bool isPossessive(std::size_t i) const {
        return i > 0 &&
               std::count(words_.begin() + static_cast<std::ptrdiff_t>(i), words_.end(), "'") % 2 == 1;
    }

    const std::vector<std::string>& words_;
    std::string_view language_;
    bool doubleOpen_ = false;
    bool singleOpen_ = false;
};

} // namespace

std::string joinWords(const std::vector<std::string>& words, std::string_view language) {
    WordSpacer spacer(words, language);
    std::string text;
    bool touchesNext = true;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Touches touches = spacer.next(i);
        text += (touchesNext || touches.left ? "" : " ") + words[i];
        touchesNext = touches.right;
    }
    return text;
}

} // namespace attnlab
