#include "core/training/files/training_text.h"

#include "core/formats/arrays/cells.h"
#include "core/formats/arrays/encoding.h"
#include "core/formats/text_lines.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/steps.h"

#include <algorithm>

namespace attnlab {
namespace {

/// The length of the first passage: to the end of a sentence, else of a word, else of a character.
std::size_t passageLength(std::string_view line) {
    if (line.size() <= maxPassageBytes)
        return line.size();
    const std::string_view room = line.substr(0, maxPassageBytes);
    const auto lastEndOf = [&](std::initializer_list<std::string_view> marks) {
        std::size_t end = 0;
        for (const std::string_view mark : marks)
            if (const std::size_t at = room.rfind(mark); at != std::string_view::npos)
                end = std::max(end, at + mark.size());
        return end;
    };
    for (const std::size_t end :
         {lastEndOf({". ", "! ", "? ", "。", "！", "？"}), lastEndOf({" ", "，", "；"})})
        if (end > maxPassageBytes / 4)
            return end;
    std::size_t end = maxPassageBytes;
    while ((line[end] & 0xC0) == 0x80)
        --end;
    return end;
}

/// Text from a web page or a word processor has no-break spaces, where the model's user will type plain ones.
std::string withPlainSpaces(std::string_view line) {
    std::string plain;
    while (!line.empty()) {
        const Utf8Character character = firstCharacter(line);
        plain += character.code == 0xA0 || character.code == 0x202F ? " " : line.substr(0, character.length);
        line.remove_prefix(character.length);
    }
    return plain;
}

} // namespace

std::vector<std::string_view> linesIn(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

std::string plainTextOf(std::string_view bytes, const std::string& name, const TextOptions& options) {
    for (const std::string_view start : {"PK\x03\x04", "\xD0\xCF\x11\xE0", "%PDF-", "{\\rtf", "\x1F\x8B"})
        if (bytes.starts_with(start))
            throw Error("%1 is a document or an archive, not plain text. Save it as .txt or .csv.", name);
    const std::string decoded = decodedText(bytes, options.encoding, name);
    requireFewMarks(decoded);
    const Normalizer composed = normalizerOf({{"type", "NFC"}});
    std::string text;
    for (const std::string_view line : splitLines(decoded, name))
        text += composed(withPlainSpaces(line)) + '\n';
    return text;
}

TrainingText readCorpus(std::string_view bytes, const std::string& name, const TextOptions& options) {
    const std::string text = plainTextOf(bytes, name, options);
    TrainingText corpus;
    int longLines = 0;
    for (std::string_view line : linesIn(text)) {
        line = withoutPadding(line);
        longLines += line.size() > maxPassageBytes ? 1 : 0;
        while (!line.empty()) {
            const std::size_t length = passageLength(line);
            (corpus.lines += withoutPadding(line.substr(0, length))) += '\n';
            line = withoutPadding(line.substr(length));
        }
    }
    if (corpus.lines.empty())
        throw Error("%1 has no text to learn from.", name);
    if (longLines > 0)
        corpus.account.push_back(Message("Lines of more than %1 bytes are cut into several: %2 of them.",
                                         maxPassageBytes, longLines));
    return corpus;
}

} // namespace attnlab
