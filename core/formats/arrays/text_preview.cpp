#include "core/formats/arrays/text_preview.h"

#include "core/formats/arrays/encoding.h"
#include "core/formats/arrays/long_layout.h"
#include "core/formats/arrays/printed_arrays.h"
#include "core/formats/arrays/table_layout.h"
#include "core/formats/arrays/table_trim.h"
#include "core/formats/arrays/text_arrays.h"
#include "core/io/files.h"
#include "core/io/unicode.h"

#include <algorithm>
#include <functional>

namespace attnlab {
namespace {

using PreviewPart = TextPreview::Part;

constexpr std::size_t previewLines = 100;
constexpr std::size_t previewColumns = 30;
constexpr std::size_t previewBytes = 200;

/// Keeps the first fault.
void attempt(TextPreview& preview, const std::function<void()>& work) {
    try {
        work();
    } catch (const ReadingQuestion& question) {
        preview.fault = preview.fault.value_or(question.cause());
    } catch (const Error& error) {
        preview.fault = preview.fault.value_or(error.message());
    }
}

/// If it can't be decoded, with a mark for each stray byte.
std::string shownText(TextPreview& preview, std::string_view bytes, const TextOptions& options,
                      const std::string& name) {
    std::optional<std::string> text;
    attempt(preview, [&] { text = decodedText(bytes, options.encoding, name); });
    return text ? std::move(*text) : validUtf8(bytes);
}

void addWholeLines(TextPreview& preview, std::string_view text, PreviewPart part) {
    while (!text.empty() && preview.lines.size() < previewLines) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        preview.lines.push_back({static_cast<int>(preview.lines.size()) + 1,
                                 {{validUtf8(text.substr(0, std::min(end, previewBytes))), part}}});
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    }
}

void addTableLines(TextPreview& preview, std::string_view source, const TextOptions& options) {
    TrimmedTable text = trimmedTable(source);
    TableLines rows = text.lines;
    const TableLine* heading = nullptr;
    std::vector<PreviewPart> parts; // Of the rows' first columns.
    std::size_t width = 0;
    attempt(preview, [&] {
        if (const auto pairs = longLayoutOf(text.lines, options); pairs && !pairs->question) {
            preview.isLong = true;
            rows = pairs->rows;
            heading = pairs->heading;
            width = pairs->names.size();
            parts.assign(width, PreviewPart::Label);
            parts[*pairs->value] = PreviewPart::Number;
            for (const std::size_t column : pairs->unused)
                parts[column] = PreviewPart::LeftOut;
            return;
        }
        if (options.index != false)
            takeOffLastWords(text);
        const TableLayout layout = layoutOfTable(text.lines, options);
        rows = layout.rows;
        heading = layout.heading;
        width = layout.width;
        parts.assign(layout.rowLabels ? 1 : 0, PreviewPart::Label);
    });
    const auto add = [&](const TableLine& line, bool isRow) {
        TextPreview::Line& shown = preview.lines.emplace_back(TextPreview::Line{line.number});
        if (&line == heading && line.cells.size() + 1 == width)
            shown.cells.push_back({"", PreviewPart::Label});
        for (std::size_t i = 0; i < std::min(line.cells.size(), previewColumns); ++i) {
            const PreviewPart inRow = i < parts.size() ? parts[i] : PreviewPart::Number;
            shown.cells.push_back({validUtf8(line.cells[i].text().substr(0, previewBytes)),
                                   &line == heading ? PreviewPart::Label
                                   : isRow          ? inRow
                                                    : PreviewPart::LeftOut});
        }
    };
    for (const TableLine& line : TableLines(text.lines).first(std::min(text.lines.size(), previewLines)))
        add(line, &line >= rows.data() && &line < rows.data() + rows.size());
    for (const TableLine& line : TableLines(text.leftOut).first(std::min(text.leftOut.size(), previewLines)))
        add(line, false);
    std::ranges::sort(preview.lines, {}, &TextPreview::Line::number);
    preview.lines.resize(std::min(preview.lines.size(), previewLines));
}

} // namespace

TextPreview previewArrays(const std::filesystem::path& path, const TextOptions& options) {
    TextPreview preview;
    const std::string name = pathText(path.filename());
    attempt(preview, [&] {
        const std::string bytes = readFile(path, maxTextFileBytes);
        attempt(preview, [&] {
            const FileArrays file = parseTextArrays(bytes, name, options);
            preview.account = {Message(
                "%1 numbers.", shapeText(file.arrays.empty() ? ArrayShape{0} : file.arrays[0].shape))};
            preview.account.insert(preview.account.end(), file.account.begin(), file.account.end());
            preview.account.insert(preview.account.end(), file.warnings.begin(), file.warnings.end());
        });
        const std::string text = shownText(preview, bytes, options, name);
        preview.isTable = !isJsonText(text, name) && !isPrintedArray(text);
        if (preview.isTable)
            attempt(preview, [&] { addTableLines(preview, text, options); });
        if (preview.lines.empty())
            addWholeLines(preview, text, PreviewPart::Number);
    });
    return preview;
}

TextPreview previewTokens(const std::filesystem::path& path, const TextOptions& options) {
    TextPreview preview{.isTable = false};
    attempt(preview, [&] {
        const std::string bytes = readFile(path, maxTextFileBytes);
        addWholeLines(preview, shownText(preview, bytes, options, pathText(path.filename())),
                      PreviewPart::Label);
        preview.account = {Message("%1 tokens.", readTokens(path, options).size())};
    });
    return preview;
}

TextPreview previewTexts(const std::filesystem::path& path, const TextOptions& options) {
    TextPreview preview{.isTable = false};
    attempt(preview, [&] {
        const std::string bytes = readFile(path, maxTextFileBytes);
        addWholeLines(preview, shownText(preview, bytes, options, pathText(path.filename())),
                      PreviewPart::Label);
    });
    return preview;
}

} // namespace attnlab
