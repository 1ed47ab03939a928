#include "core/text/chat/lexer.h"

#include "core/error.h"
#include "core/io/unicode.h"
#include "core/text/chat/strings.h"
#include "core/text/chat/value.h"

#include <algorithm>
#include <charconv>

namespace attnlab::jinja {
namespace {

constexpr std::string_view decimalDigits = "0123456789";
constexpr std::string_view nameCharacters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Every line ends in \n, except the last.
std::string withPlainLines(std::string_view source) {
    std::string plain;
    for (std::size_t i = 0; i < source.size(); ++i)
        if (source.substr(i, 2) != "\r\n")
            plain += source[i] == '\r' ? '\n' : source[i];
    if (plain.ends_with('\n'))
        plain.pop_back();
    return plain;
}

class Lexer {
public:
    explicit Lexer(std::string_view source) : source_(withPlainLines(validUtf8(source))), rest_(source_) {}

    std::vector<Lexeme> all() {
        while (!rest_.empty())
            readTextAndTag();
        add(Lexeme::Type::End, "");
        return std::move(lexemes_);
    }

private:
    void add(Lexeme::Type type, std::string_view text) {
        lexemes_.push_back({type, std::string(text), line_});
    }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    bool accept(std::string_view start) { return rest_.starts_with(start) && !take(start.size()).empty(); }
    void skipSpace() { take(rest_.size() - withoutLeadingSpace(rest_).size()); }
    [[noreturn]] void fail() const {
        refuseSyntax({Lexeme::Type::Sign, std::string(rest_.substr(0, 12)), line_});
    }

    void readTextAndTag() {
        const bool startsLine = rest_.data() == source_.data() || *(rest_.data() - 1) == '\n';
        std::size_t at = rest_.find('{');
        while (at != rest_.npos && rest_.substr(at + 1, 1).find_first_of("{%#") != 0)
            at = rest_.find('{', at + 1);
        std::string_view text = take(at);
        const std::string_view opening = take(2);
        const std::size_t lastLine = text.rfind('\n') + 1;
        if (accept("-"))
            text = withoutTrailingSpace(text);
        else if (!accept("+") && !opening.empty() && opening != "{{" && (lastLine > 0 || startsLine) &&
                 withoutLeadingSpace(text.substr(lastLine)).empty())
            text = text.substr(0, lastLine);
        if (!text.empty())
            add(Lexeme::Type::Text, text);
        if (opening == "{#") {
            while (!acceptClosing("#}"))
                if (take(1).empty())
                    fail();
        } else if (!opening.empty()) {
            readTag(opening, opening == "{{" ? "}}" : "%}");
        }
    }

    bool acceptClosing(const std::string& closing) {
        if (accept('-' + closing)) {
            skipSpace();
        } else if (accept(closing)) {
            if (closing != "}}")
                accept("\n");
        } else {
            return closing != "}}" && accept('+' + closing);
        }
        return true;
    }

    void readTag(std::string_view opening, const std::string& closing) {
        add(Lexeme::Type::Sign, opening);
        int braces = 0;
        for (skipSpace(); braces > 0 || !acceptClosing(closing); skipSpace()) {
            if (rest_.empty())
                fail();
            if (rest_[0] == '"' || rest_[0] == '\'')
                readString();
            else if (decimalDigits.find(rest_[0]) != decimalDigits.npos)
                readNumber();
            else if (nameCharacters.find(rest_[0]) != nameCharacters.npos)
                add(Lexeme::Type::Name, take(rest_.find_first_not_of(nameCharacters)));
            else
                braces += readSign();
        }
        add(Lexeme::Type::Sign, closing);
    }

    /// Returns how many braces it opens.
    int readSign() {
        constexpr std::string_view pairs[] = {"==", "!=", "<=", ">=", "//", "**"};
        const bool pair = std::ranges::count(pairs, rest_.substr(0, 2)) > 0;
        if (!pair && std::string_view("+-*/%~[](){}<>=.:|,").find(rest_[0]) == rest_.npos)
            fail();
        add(Lexeme::Type::Sign, take(pair ? 2 : 1));
        return lexemes_.back().text == "{" ? 1 : lexemes_.back().text == "}" ? -1 : 0;
    }

    void readNumber() {
        std::size_t end = rest_.find_first_not_of(decimalDigits);
        // In “messages.0.1”, each number is an index.
        if (end != rest_.npos && rest_[end] == '.' && lexemes_.back().text != "." &&
            rest_.substr(end + 1, 1).find_first_of(decimalDigits) == 0)
            end = rest_.find_first_not_of(decimalDigits, end + 1);
        add(Lexeme::Type::Number, take(end));
    }

    void readString() {
        const std::string_view quote = take(1);
        std::string text;
        while (!accept(quote)) {
            if (rest_.empty())
                fail();
            if (accept("\\"))
                readEscape(text);
            else
                text += take(1);
        }
        add(Lexeme::Type::String, text);
    }

    void readEscape(std::string& text) {
        constexpr std::string_view named = "nrtabfv\\'\"";
        const char letter = rest_.empty() ? ' ' : rest_[0];
        if (named.find(letter) != named.npos) {
            text += "\n\r\t\a\b\f\v\\'\""[named.find(take(1))];
        } else if (letter == 'x' || letter == 'u' || letter == 'U') {
            const std::size_t count = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
            const std::string_view digits = take(1 + count).substr(1);
            std::uint32_t code = 0;
            const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
            if (end - digits.data() != static_cast<int>(count) || code > 0x10FFFF || code >> 11 == 0x1B)
                refuse(std::string{'\\', letter}.append(digits));
            appendCharacter(text, code);
        } else if (letter == 'N' || (letter >= '0' && letter <= '7') || (letter & 0x80) != 0) {
            refuse(std::string("\\").append(take(firstCharacter(rest_).length)));
        } else if (!accept("\n")) {
            text += '\\';
        }
    }

    std::string source_;
    std::string_view rest_;
    int line_ = 1;
    std::vector<Lexeme> lexemes_;
};

} // namespace

std::vector<Lexeme> lexemesOf(std::string_view source) {
    if (source.size() > maxSourceBytes)
        throw Error("The chat template has %1 bytes; the limit is %2.", source.size(), maxSourceBytes);
    return Lexer(source).all();
}

void refuseSyntax(const Lexeme& at) {
    if (at.text.empty() && at.type != Lexeme::Type::String)
        throw Error("The chat template ends in the middle of a tag or a block.");
    throw Error("The chat template can’t be read at “%1”, in line %2.", excerptOf(at.text), at.line);
}

} // namespace attnlab::jinja
