#include "ui/lessons/common/choices.h"

#include "ui/lessons/common/controls.h"
#include "ui/lessons/common/stand_in.h"
#include "ui/library/checkpoint_fit.h"
#include "ui/library/models.h"

namespace attnlab::lessons {

Site SelfAttentionRun::inputOf(int layer) const {
    if (model->info().preNorm)
        return {kind, Stage::AttentionNorm, layer};
    return streamAfter(layer);
}

Site SelfAttentionRun::streamAfter(int layers) const {
    if (layers == 0)
        return {kind, Stage::Input};
    return {kind, model->info().preNorm ? Stage::FeedForwardResidual : Stage::FeedForwardNorm, layers - 1};
}

ModelPtr openCheckpoint(Page& page, const OwnMisfit& ownMisfit) {
    const CheckpointUse use = checkpointUse(page.scene().step);
    if (use == CheckpointUse::None)
        throw std::logic_error("ShowsCheckpoint doesn't list " + page.scene().step.toStdString());
    const QString& name = page.scene().model;
    if (name.isEmpty() || bundledModel(name))
        return nullptr;
    ModelPtr model = openModel(name, page.stop());
    QString misfit = misfitOf(model->info(), use);
    if (misfit.isEmpty() && ownMisfit)
        misfit = ownMisfit(*model);
    if (misfit.isEmpty())
        return model;
    if (!page.setup().onScreen)
        throw Error("This step can’t show %1, which %2. Choose another model.", name, misfit);
    // What is open in Explore must not stop a walk through the course.
    page.addNotice(standInNotice(asText(model->info().name), misfit));
    return nullptr;
}

bool keepsFirstDefaults(const Page& page) {
    return controls::firstDefaults.in(page.scene()).value_or(false);
}

int revealedParts(Page& page, int parts) {
    return page.control(
        controls::revealed,
        {.high = parts, .initial = parts, .walked = true, .resettable = false, .counted = true});
}

ModelPtr anyTransformer(Page& page, const OwnMisfit& ownMisfit) {
    const ModelPtr checkpoint = openCheckpoint(page, ownMisfit);
    return checkpoint ? checkpoint : page.model(Architecture::Transformer);
}

SelfAttentionRun firstStackOf(Page& page, const ModelPtr& model, Request request) {
    const ModelInfo& info = model->info();
    // A bundled model's usual run is the one that its other steps have made already.
    if (info.encoderLayers > 0 && info.decoderLayers > 0 && (!info.family.empty() || request.sourceIds))
        request.generate = 1;
    return {model, page.run(model, request), info.encoderLayers > 0 ? Kind::Encoder : Kind::Decoder};
}

Token paddingOf(const Model& model) {
    const Tokenizer& tokenizer = model.sourceTokenizer();
    if (!model.info().family.empty())
        for (const char* name : {"[PAD]", "<pad>", "<|padding|>", "<|endoftext|>", "</s>", "<|end_of_text|>"})
            if (const std::vector<Token> tokens = tokenizer.encode(name);
                tokens.size() == 1 && tokens[0].special && !tokens[0].unknown)
                return tokens[0];
    return tokenizer.token(0);
}

Request typedRequest(const Page& page, const Model& model, const Intervention& whatIf) {
    Request request{.text = page.scene().text.toStdString(), .intervention = whatIf};
    if (const QString second = controls::secondText.in(page.scene()).value_or("");
        model.info().readsPair && !second.isEmpty())
        request.secondText = second.toStdString();
    return request;
}

SelfAttentionRun bundledEncoder(Page& page) {
    return {page.model(Architecture::Transformer), page.run(Architecture::Transformer)};
}

SelfAttentionRun anySelfAttention(Page& page) {
    const ModelPtr model = openCheckpoint(page);
    if (!model)
        return bundledEncoder(page);
    if (model->info().readsPair)
        page.control(controls::secondText);
    return {model, page.run(model, typedRequest(page, *model)),
            model->info().encoderLayers > 0 ? Kind::Encoder : Kind::Decoder};
}

int chooseLayer(Page& page, const SelfAttentionRun& stack, int initial) {
    return page.control(
        controls::layer,
        {.high = stack.trace->layers(stack.kind) - 1, .initial = initial, .resettable = false});
}

int chooseHead(Page& page, const SelfAttentionRun& stack, int initial) {
    return page.control(controls::head, {.high = stack.heads() - 1, .initial = initial, .resettable = false});
}

Span chooseHeads(Page& page, const SelfAttentionRun& stack) {
    constexpr int headsInView = 4;
    if (stack.heads() <= headsInView)
        return {0, stack.heads()};
    const Span span = Span::around(chooseHead(page, stack), stack.heads(), headsInView);
    page.addFootnote(i18n("heads %1 to %2 of %3", span.first, span.last(), stack.heads()));
    return span;
}

int chooseToken(Page& page, const SelfAttentionRun& stack, std::optional<int> initial) {
    const auto readout = [&](double index) {
        return elided(labelOf(stack.tokens()[static_cast<int>(index)]), {}, 70);
    };
    return page.control(controls::token, {.high = stack.length() - 1,
                                          .initial = initial.value_or((stack.length() - 1) / 2),
                                          .resettable = false,
                                          .readout = readout});
}

int clickedToken(Page& page, const SelfAttentionRun& stack, int initial) {
    return page.index(controls::token, stack.length(), initial);
}

Edit showToken(int index) {
    return controls::token.set(index);
}

QPoint pinnedIn(const Page& page, const Table& table, QPoint otherwise) {
    const auto& pin = page.scene().pin;
    if (!pin || !table.origin || !table.origin->shows(*pin))
        return otherwise;
    const QPoint cell(pin->cell.column, pin->cell.row);
    return QRect(0, 0, table.columns(), table.rows()).contains(cell) ? cell : otherwise;
}

QPoint strongestLink(const Matrix& weights, const Trace& trace, Kind kind) {
    Matrix interest = weights;
    for (int row = 0; row < weights.rows(); ++row)
        for (int column = 0; column < weights.cols(); ++column)
            if ((row == column && kind != Kind::Cross) || (column == 0 && kind == Kind::Decoder) ||
                trace.queries(kind)[row].special || trace.keys(kind)[column].special)
                interest(row, column) *= 0.01F;
    QPoint best;
    interest.maxCoeff(&best.ry(), &best.rx());
    return best;
}

} // namespace attnlab::lessons
