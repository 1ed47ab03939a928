#include "ui/lessons/circuits/copying.h"

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/training/curves.h"
#include "ui/lessons/training/parts.h"
#include "ui/library/library.h"
#include "ui/library/runs.h"

namespace attnlab::lessons::circuits {
namespace {

std::vector<int> twiceOver(const Model& model, int choice, int period) {
    const Tokenizer& tokenizer = model.sourceTokenizer();
    const bool letters = &tokenizer == toyData("induction")->vocabulary.source.get();
    const char* const texts[][2] = {{" fish door seven music rain book cat milk red city", "KDRLWM"},
                                    {" tree car night water dog five house sun tea room", "GTXBN"}};
    // A checkpoint's first token is a sink, which no head copies.
    std::vector<Token> opening = letters ? std::vector<Token>() : tokenizer.encodeInput(":", {});
    while (opening.size() > 1 && opening.back().special)
        opening.pop_back();
    std::vector<int> round;
    const auto take = [&](int id) {
        if (std::ssize(round) < period && std::ranges::count(round, id) == 0)
            round.push_back(id);
    };
    const std::vector<Token> tokens = tokenizer.encode(texts[choice][letters ? 1 : 0]);
    // Whole words first, since the pieces of one are not unrelated.
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (!tokens[i].continues && (i + 1 == tokens.size() || !tokens[i + 1].continues))
            take(tokens[i].id);
    for (const Token& token : tokens)
        take(token.id);
    if (std::ssize(round) < period)
        throw Error("%1 knows too few English words for this step.", model.info().name);
    std::vector<int> ids = idsOf(opening);
    for (int i = 0; i < 2; ++i)
        ids.insert(ids.end(), round.begin(), round.end());
    return ids;
}

Vector rightProbabilities(const Copying& copying, const Trace& run) {
    const Span rows = copying.repeats();
    Vector probabilities(rows.count);
    for (const int row : rows.indices())
        probabilities(row - rows.first) =
            run.row({Kind::Decoder, Stage::Probabilities}, row)(copying.tokens()[row + 1].id);
    return probabilities;
}

} // namespace

TrainingRunPtr copyingRun(int layers) {
    return trainingRun(toyData("induction"),
                       {.layers = layers, .heads = 1, .feedForward = false, .steps = 240});
}

QString copyingNote() {
    return training::trainedNote(i18n("continue repeated letters"), copyingRun(2)->settings());
}

Copying::Copying(const Page& page, const ModelPtr& model, int choice)
    : period(6 - choice),
      trace(rememberedRun(model, {.sourceIds = twiceOver(*model, choice, period)}, page.stop())),
      first(static_cast<int>(tokens().size()) - 2 * period),
      induction(headsBy(page, trace, WeightMeasure::Type::Induction).front()) {
    const std::vector<ScoredHead> looksBack = headsBy(page, trace, WeightMeasure::Type::Previous);
    const auto earlier = std::ranges::find_if(
        looksBack, [&](const ScoredHead& one) { return one.head.layer < induction.head.layer; });
    previous = earlier == looksBack.end() ? looksBack.front() : *earlier;
}

double Copying::success(const Trace& run) const {
    return rightProbabilities(*this, run).mean();
}

Request Copying::without(const std::set<Head>& heads) const {
    return {.sourceIds = idsOf(tokens()), .intervention = {.mutedHeads = heads}};
}

std::set<Head> Copying::neededHeads(const Page& page, WeightMeasure::Type habit) const {
    return remembered(keyOf(trace, habit), [&] {
        const std::vector<ScoredHead> heads = headsBy(page, trace, habit);
        std::set<Head> muted;
        for (std::size_t count = 1; count == 1 || count <= heads.size() / 4; count *= 2) {
            for (const ScoredHead& one : std::span(heads).first(count))
                muted.insert(one.head);
            if (success(*trace->model()->run(without(muted), page.stop())) < success(*trace) / 4)
                break;
        }
        return muted;
    });
}

int Copying::clearestRow() const {
    const Matrix weights = trace->matrix(siteOf(induction.head, Stage::Weights));
    const auto strength = [&](int row) {
        const bool right = trace->candidates(row, 1).at(0).token.id == tokens()[row + 1].id;
        return std::min(0.6F, weights(row, sourceOf(row))) + (right ? 1.0F : 0.0F);
    };
    int best = repeats().end() - 3;
    for (int row = best + 1; row < repeats().end(); ++row)
        if (strength(row) > strength(best))
            best = row;
    return best;
}

Node Copying::guessOf(const Theme& theme, const Trace& run, int row, int size) const {
    const Token guess = run.candidates(row, 1).at(0).token;
    return training::markedGuess(theme, guess, guess.id == tokens()[row + 1].id, size);
}

Nodes Copying::addTokens(const Theme& theme, TokenAxis& axis, int row, int size) const {
    return axis.addRow({}, [&](int j) {
        const int place = first + j;
        const QColor ink = place == row             ? theme.query
                           : place == row - period  ? theme.muted
                           : place == sourceOf(row) ? inductionColour(theme)
                                                    : QColor();
        return chipOf(tokens()[place], {ink, ink.isValid(), false, size});
    });
}

Copying anyCopying(Page& page, int choice) {
    const ModelPtr checkpoint = openCheckpoint(page);
    const TrainingRunPtr run = copyingRun(2);
    const Copying copying(page, checkpoint ? checkpoint : run->modelAt(run->settings().steps, page.stop()),
                          choice);
    page.sourceOf(copying.trace);
    if (checkpoint)
        page.run(checkpoint, copying.without({}));
    page.addFootnote(checkpoint ? i18n("a fixed example") : copyingNote());
    return copying;
}

} // namespace attnlab::lessons::circuits
