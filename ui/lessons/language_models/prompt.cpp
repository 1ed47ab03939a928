#include "ui/lessons/language_models/prompt.h"

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/language_models/controls.h"
#include "ui/library/library.h"
#include "ui/library/models.h"

namespace attnlab::lessons::language_models {

ModelPtr checkpointOr(Page& page, const char* tiny) {
    const ModelPtr checkpoint = openCheckpoint(page);
    return checkpoint ? checkpoint : openModel(tiny, page.stop());
}

QString Prompt::ending() const {
    constexpr int mostLetters = 22;
    const QString text = asText(model->targetTokenizer().decode(idsOf(tokens(), row + 1))).simplified();
    if (text.isEmpty())
        return labelOf(tokens()[row]);
    const qsizetype most = text.back().script() == QChar::Script_Han ? mostLetters / 3 : mostLetters;
    if (text.size() <= most)
        return text;
    const qsizetype space = text.indexOf(' ', text.size() - most);
    return "…" + (space < 0 ? text.right(most) : text.mid(space + 1));
}

double offersChoice(const Prompt& prompt) {
    const std::vector<Candidate> best = prompt.trace->candidates(prompt.row, 4);
    double runnersUp = 0;
    for (std::size_t i = 1; i < best.size(); ++i)
        runnersUp += isWordLike(best[i].token) ? best[i].probability : 0;
    return isWordLike(best.at(0).token) ? runnersUp : runnersUp / 10;
}

Prompt choosePrompt(Page& page, Suitability suits) {
    Prompt prompt{checkpointOr(page)};
    prompt.trace = page.run(prompt.model, {.text = page.scene().text.toStdString()});
    page.sourceOf(prompt.trace);
    const std::vector<Token>& tokens = prompt.tokens();
    const int initial = remembered(keyOf(prompt.trace, suits), [&] {
        // After two words at least, and at the end of a word.
        constexpr int mostTried = 16;
        const int first = tokens.front().special ? 2 : 1;
        std::pair best(-1.0, prompt.length() - 1);
        for (int row = first; row + 1 < std::min(prompt.length(), mostTried); ++row) {
            throwIfStopped(page.stop());
            if (const double score = suits({prompt.model, prompt.trace, row});
                !tokens[row + 1].continues && score > best.first)
                best = {score, row};
        }
        return best.second;
    });
    prompt.row = page.control(
        controls::cut,
        {.high = prompt.length() - 1, .initial = initial, .resettable = false, .readout = [&](double row) {
             return elided(nameOf(tokens[qRound(row)]), {}, 90);
         }});
    return prompt;
}

bool isWordLike(const Token& token) {
    const QString name = nameOf(token);
    return !token.special && !token.unknown && !name.isEmpty() &&
           std::ranges::all_of(name, [](QChar letter) { return letter.isLetter(); });
}

Token withoutSpace(Token token) {
    if (constexpr std::string_view mark = "·"; token.text.starts_with(mark) && token.text != mark)
        token.text.erase(0, mark.size());
    return token;
}

QString nameOf(const Token& token) {
    return shortLabel(labelOf(withoutSpace(token)));
}

QString quotedName(const Token& token) {
    return inQuotes(nameOf(token), 14);
}

Node promptLine(const Page& page, const Prompt& prompt, bool withBlank) {
    const int first = std::max(0, prompt.row + 1 - (page.isNarrow() ? 3 : 6));
    Nodes chips{first > 0 ? gapMark(first) : Node()};
    for (int i = first; i <= prompt.row; ++i)
        chips.push_back(chipOf(withoutSpace(prompt.tokens()[i])).named("token" + asText(i)));
    if (withBlank)
        chips.push_back(chipOf("?", {decoderColour(page.theme()), true, true}));
    return rowOf(chips, {.gap = 6, .wraps = false});
}

} // namespace attnlab::lessons::language_models
