#include "core/text/bundled_tokenizer.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/unicode.h"
#include "core/text/words.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace attnlab {
namespace {

constexpr std::string_view continuationInFile = "##";
/// Each place in a word is tried at every length up to the longest.
constexpr std::size_t longestBundledPiece = 256;
constexpr std::array specialLabels{"⟨pad⟩", "⟨s⟩", "⟨/s⟩", "⟨unk⟩"};

} // namespace

BundledTokenizer::BundledTokenizer(const std::filesystem::path& file, std::string language, int size)
    : language_(std::move(language)) {
    const std::string content = readFile(file, maxTextFileBytes);
    if (validUtf8(content) != content)
        throw Error("%1 is damaged: it is not UTF-8 text.", pathText(file));
    const auto count =
        std::ranges::count(content, '\n') + (content.empty() || content.ends_with('\n') ? 0 : 1);
    if (count != size || size <= specialCount)
        throw Error("%1 has %2 tokens, but the model needs %3.", pathText(file), count,
                    std::max(size, specialCount + 1));
    std::istringstream lines(content);
    for (std::string piece; std::getline(lines, piece);) {
        if (piece.ends_with('\r')) // Git on Windows may add them.
            piece.pop_back();
        if (piece.size() > longestBundledPiece)
            throw Error("Line %1 of %2 has a token of more than %3 bytes.", this->size() + 1, pathText(file),
                        longestBundledPiece);
        ids_[piece] = this->size();
        longest_ = std::max(longest_, piece.size());
        pieces_.push_back(piece);
    }
}

std::vector<Token> BundledTokenizer::encode(std::string_view text) const {
    std::vector<Token> tokens;
    for (const std::string& word : splitWords(text, language_))
        std::ranges::move(piecesOf(word), std::back_inserter(tokens));
    return tokens;
}

/// Longest match first; a word with an unknown character is one unknown token.
std::vector<Token> BundledTokenizer::piecesOf(const std::string& word) const {
    std::vector<Token> tokens;
    for (std::size_t done = 0; done < word.size();) {
        const std::string prefix(done > 0 ? continuationInFile : "");
        std::size_t length = std::min(word.size() - done, longest_);
        while (length > 0 && !ids_.contains(prefix + word.substr(done, length)))
            --length;
        if (length == 0)
            return {{.id = unknown, .text = word, .unknown = true}};
        tokens.push_back(token(ids_.at(prefix + word.substr(done, length))));
        done += length;
    }
    return tokens;
}

std::vector<Token> BundledTokenizer::encodeInput(std::string_view text,
                                                 std::optional<std::string_view> second) const {
    if (second)
        throw Error("This model reads one text, not a pair.");
    std::vector<Token> tokens = encode(text);
    tokens.push_back(token(end));
    return tokens;
}

std::string BundledTokenizer::decode(std::span<const int> ids) const {
    std::vector<std::string> words;
    for (const int id : ids) {
        const Token piece = token(id);
        if (piece.special)
            continue;
        if (!piece.continues || words.empty())
            words.emplace_back();
        words.back() += pieces_[id].substr(piece.continues ? continuationInFile.size() : 0);
    }
    return joinWords(words, language_);
}

Token BundledTokenizer::token(int id) const {
    if (id < 0 || id >= size())
        throw Error("There is no token %1 in a vocabulary of %2.", id, size());
    if (id < specialCount)
        return {.id = id, .text = specialLabels[id], .special = true, .unknown = id == unknown};
    const std::string& piece = pieces_[id];
    if (piece.starts_with(continuationInFile))
        return {.id = id, .text = "·" + piece.substr(continuationInFile.size()), .continues = true};
    return {.id = id, .text = piece};
}

} // namespace attnlab
