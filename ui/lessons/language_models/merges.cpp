// Byte-pair encoding of the typed text, by the tokenizer's own merges.

#include "ui/lessons/language_models/controls.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/merge_tree.h"
#include "ui/lessons/language_models/prompt.h"
#include "ui/library/models.h"

namespace attnlab::lessons::language_models {
namespace {

/// The text in stretches that each fit across the page.
std::vector<Span> stretchesOf(const MergeHistory& history, int room) {
    std::vector<Span> stretches;
    for (const Span run : separateRuns(history)) {
        if (stretches.empty() || stretches.back().count + run.count > room)
            stretches.push_back({run.first, 0});
        stretches.back().count += run.count;
    }
    return stretches;
}

} // namespace

void merges(Page& page) {
    const Theme& theme = page.theme();
    ModelPtr model = checkpointOr(page);
    if (!mergeHistory(model->sourceTokenizer(), {})) {
        page.addNotice({i18n("%1 doesn’t use byte-pair encoding, so this is tiny-gpt.", model->info().name)});
        model = openModel("tiny-gpt", page.stop());
    }
    const std::string text = sentenceFor(page, *model, {"She has a kayak.", "我喜欢洋葱。"}).toStdString();
    page.sourceOf(page.run(model, {.text = text}));
    const MergeHistory history = *mergeHistory(model->sourceTokenizer(), text);

    const std::vector<Span> stretches = stretchesOf(history, page.isNarrow() ? 15 : 24);
    const int parts = static_cast<int>(stretches.size());
    const Span symbols = stretches.at(
        parts > 1 ? page.control(controls::stretch, {.high = parts, .resettable = false, .counted = true}) - 1
                  : 0);
    std::vector<MergeStep> steps;
    std::ranges::copy_if(history.merges, std::back_inserter(steps),
                         [&](const MergeStep& step) { return symbols.contains(step.first); });
    const int count = static_cast<int>(steps.size());
    const int made = page.control(controls::mergesMade,
                                  {.high = count, .initial = count, .walked = true, .resettable = false});

    const auto first = history.symbols.begin() + symbols.first;
    const bool inBytes = std::all_of(first, first + symbols.count,
                                     [](const std::string& symbol) { return symbol.size() == 1; });
    const int after = static_cast<int>(history.symbols.size()) - symbols.end();
    const auto gap = [](int skipped) {
        return skipped > 0 ? gapMark(skipped).aligned(Qt::AlignBottom) : Node();
    };
    const QString pieces = symbols.count == 1 ? i18n("1 piece")
                           : inBytes          ? i18n("%1 bytes", symbols.count)
                                              : i18n("%1 characters", symbols.count);
    const int left = symbols.count - made;
    const Node tally = rowOf(
        {textOf(pieces, {wordSize::token}),
         stepArrow(page.isNarrow() ? QString() : i18n("merge 1 is the commonest pair, merge 2 the next, …")),
         textOf(left == 1 ? i18n("1 token") : i18n("%1 tokens", left),
                {wordSize::token, decoderColour(theme), true})},
        {.gap = 18, .wraps = false});
    page.show(columnOf({tally, rowOf({gap(symbols.first),
                                      mergeTreeOf(history, symbols, steps, made).named("tree"), gap(after)},
                                     {.gap = 6})}));

    if (std::any_of(first, first + symbols.count, [](const std::string& symbol) { return symbol == " "; }))
        page.addFootnote(i18n("“·” is a space"));
    if (std::ranges::any_of(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0x80) != 0; }))
        page.addFootnote(i18n("bytes are UTF-8, in hexadecimal: three for a Chinese character"));
    const auto quoted = [&](int from, int to) { return inQuotes(symbolsLabel(history, from, to), 14); };
    if (count == 0) {
        page.setCaption(i18n("The tokenizer has a list of common pairs to merge. None of them occurs here, "
                             "so each piece stays a token."));
    } else if (made == 0) {
        page.setCaption(
            inBytes
                ? i18n("Any text is a row of bytes: one for an English letter, three for most Chinese "
                       "characters. "
                       "There are only 256 different bytes, so no text is unknown.")
                : i18n("This tokenizer starts from characters, and from bytes where it lacks a character."));
    } else if (const MergeStep& last = steps[made - 1]; made < count) {
        page.setCaption(
            i18n("Of the pairs that stand side by side, the one that comes first in the tokenizer’s list is "
                 "next: merge %1 joins %2 and %3.",
                 last.rank, quoted(last.first, last.middle), quoted(last.middle, last.end)));
    } else {
        page.setCaption(
            i18n("The pairs that were commonest in the training text are merged first. So a common "
                 "word ends as one token, and a rare one stays in several pieces."));
    }
    page.setNotes(i18n(
        "To learn the list, count all neighbouring pairs in a large text, merge the commonest into a new "
        "token, "
        "and repeat until the vocabulary is full. Common words end as one token and rare ones as several. "
        "The "
        "text is first cut at spaces and punctuation, and no merge crosses such a cut. A tokenizer that saw "
        "little Chinese needs two or three tokens for one character."));
}

} // namespace attnlab::lessons::language_models
