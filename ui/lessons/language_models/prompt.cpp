#include "ui/lessons/language_models/prompt.h"

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/language_models/controls.h"
#include "ui/library/library.h"
#include "ui/library/models.h"
#include "ui/library/runs.h"

#include <QRegularExpression>

namespace attnlab::lessons::language_models {
namespace {

bool isPartOfCharacter(const Token& token) {
    static const QRegularExpression part(R"(⟨[0-9A-F]{2}⟩|\(\d/\d\))");
    return labelOf(token).contains(part);
}

} // namespace

ModelPtr checkpointOr(Page& page, const char* tiny) {
    const ModelPtr checkpoint = openCheckpoint(page);
    return checkpoint ? checkpoint : openModel(tiny, page.stop());
}

QString sentenceFor(Page& page, const Model& model, const Examples& examples) {
    const QString& typed = page.scene().text;
    const LanguagePack& pack = page.pack();
    const QString example = pack.source == "zh"   ? examples.chinese
                            : pack.source == "en" ? examples.english
                                                  : QString();
    const bool tiny = model.info().name == "tiny-gpt" || model.info().name == "tiny-bert";
    if (!tiny || example.isEmpty() || !(typed.isEmpty() || typed == pack.examples.first()))
        return typed;
    page.addFootnote(i18n("a fixed example"));
    return example;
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
    const bool readable = std::ranges::none_of(best, isPartOfCharacter, &Candidate::token);
    return runnersUp * (isWordLike(best.at(0).token) ? 1 : 0.1) * (readable ? 1 : 0.3);
}

Prompt choosePrompt(Page& page, Suitability suits, const Examples& examples) {
    Prompt prompt{checkpointOr(page)};
    prompt.trace = page.run(prompt.model, {.text = sentenceFor(page, *prompt.model, examples).toStdString()});
    page.sourceOf(prompt.trace);
    const std::vector<Token>& tokens = prompt.tokens();
    const int initial = remembered(keyOf(prompt.trace, suits), [&] {
        // At the end of a word, and rather not of the first.
        constexpr int mostTried = 16;
        const int first = tokens.front().special ? 1 : 0;
        std::pair best(-1.0, prompt.length() - 1);
        for (int row = first; row + 1 < std::min(prompt.length(), mostTried); ++row) {
            throwIfStopped(page.stop());
            if (const double score = suits({prompt.model, prompt.trace, row}) * (row == first ? 0.5 : 1);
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

void noteByteTokens(Page& page, const Prompt& prompt) {
    std::vector shown(prompt.tokens().begin(),
                      prompt.tokens().begin() + std::min(prompt.row + 2, prompt.length()));
    for (const Candidate& candidate : prompt.trace->candidates(prompt.row, 5))
        shown.push_back(candidate.token);
    noteByteTokens(page, shown);
}

void noteByteTokens(Page& page, std::span<const Token> shown) {
    if (std::ranges::any_of(shown, isPartOfCharacter))
        page.addFootnote(i18n("a token may be only some bytes of a character"));
}

QStringList wholeWords(Page& page, const ModelPtr& model, const QString& text) {
    page.sourceOf(rememberedRun(model, {.text = text.toStdString()}, page.stop()));
    const Tokenizer& tokenizer = model->sourceTokenizer();
    const std::vector<Token> tokens = tokenizer.encode(text.toStdString());
    QStringList words;
    for (auto first = tokens.begin(); first != tokens.end();) {
        const auto end =
            std::find_if(first + 1, tokens.end(), [](const Token& token) { return !token.continues; });
        const QString joined = asText(tokenizer.decode(idsOf(std::vector(first, end)))).simplified();
        words << (end == first + 1 || joined.isEmpty() ? nameOf(*first) : shortLabel(joined));
        first = end;
    }
    return words;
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
    static const QRegularExpression onlyBytes("^(⟨[0-9A-F]{2}⟩)+$");
    QString label = labelOf(withoutSpace(token));
    if (label.contains(onlyBytes))
        label = i18n(label.size() > 4 ? I18N_NOOP("bytes %1") : I18N_NOOP("byte %1"),
                     QString(label).remove(u'⟨').replace(u'⟩', ' ').trimmed());
    return shortLabel(label);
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
