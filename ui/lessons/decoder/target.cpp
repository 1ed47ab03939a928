#include "ui/lessons/decoder/target.h"

#include "core/trace/analysis.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/controls.h"

namespace attnlab::lessons::decoder {
namespace {

bool isWord(const Token& token) {
    const QString text = asText(token.text);
    return !token.special && !text.isEmpty() && text.back().isLetterOrNumber();
}

} // namespace

SelfAttentionRun ownTranslation(Page& page, int more, const Intervention& whatIf) {
    const ModelPtr model = anyTransformer(page);
    Request request{.text = page.scene().text.toStdString(), .intervention = whatIf};
    if (model->info().encoderLayers == 0 && more > 0)
        request.generate = more;
    return {model, page.run(model, request), Kind::Decoder};
}

SelfAttentionRun anyDecoder(Page& page, int more) {
    SelfAttentionRun stack = ownTranslation(page, more);
    const std::string target = page.value(controls::target).value_or("").trimmed().toStdString();
    if (!stack.continues() && !target.empty() && target != stack.trace->output()) {
        stack.trace = page.run(stack.model, {.text = page.scene().text.toStdString(), .target = target});
        page.addFootnote(i18n("on the target that you typed"));
    }
    return stack;
}

QStringList knownTranslation(const Page& page) {
    for (const QStringList& row : page.pack().lessonExamples.value("decoder/known"))
        if (row.size() > 1 && row[0] == page.scene().text)
            return row;
    return {};
}

std::optional<SelfAttentionRun> onKnownTranslation(Page& page, const SelfAttentionRun& own) {
    const QStringList known = knownTranslation(page);
    // A checkpoint need not write the pack's language.
    if (known.isEmpty() || own.isCheckpoint())
        return std::nullopt;
    const std::string target = known[1].toStdString();
    if (idsOf(own.model->targetTokenizer().encode(target)) ==
        idsOf(own.trace->written(), own.trace->written().size() - 1))
        return own;
    if (keepsFirstDefaults(page))
        return std::nullopt;
    return SelfAttentionRun{
        own.model, page.run(own.model, {.text = known[0].toStdString(), .target = target}), own.kind};
}

Request sameRows(const Page& page, const SelfAttentionRun& stack, const Intervention& whatIf) {
    Request request{.text = page.scene().text.toStdString(), .intervention = whatIf};
    if (stack.model->info().encoderLayers > 0) {
        request.targetIds.emplace();
        for (int row = 1; row < stack.length(); ++row)
            request.targetIds->push_back(stack.tokens()[row].id);
    } else if (!stack.trace->written().empty()) {
        request.targetIds = idsOf(stack.trace->written());
        request.targetIds->erase(request.targetIds->begin(),
                                 request.targetIds->begin() + stack.trace->promptLength() - 1);
    }
    return request;
}

TracePtr rerun(Page& page, const SelfAttentionRun& stack, const Intervention& whatIf) {
    return whatIf.empty() ? stack.trace : page.run(stack.model, sameRows(page, stack, whatIf));
}

Head backwardHead(const Trace& trace) {
    Vector back = Vector::Zero(trace.heads(Kind::Decoder));
    for (int head = 0; head < back.size(); ++head) {
        const Matrix weights = trace.matrix({Kind::Decoder, Stage::Weights, 0, head});
        for (int row = 2; row < weights.rows(); ++row)
            back[head] += weights(row, row - 1);
    }
    return {Kind::Decoder, 0, largestAt(back)};
}

Head aligningHead(const Trace& trace) {
    const std::vector<Head> heads = headsOf(trace, Kind::Cross);
    Vector clarity = Vector::Zero(std::ssize(heads));
    for (int i = 0; i < clarity.size(); ++i) {
        const Matrix weights = trace.matrix(siteOf(heads[i], Stage::Weights));
        for (int column = 0; column < weights.cols(); ++column)
            clarity[i] += isWord(trace.keys(Kind::Cross)[column]) ? weights.col(column).maxCoeff() : 0;
    }
    return heads[largestAt(clarity)];
}

QPoint tellingLink(const Trace& trace, Head head) {
    constexpr float strong = 0.5;
    const Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
    Vector interest(weights.rows());
    for (int row = 0; row < weights.rows(); ++row) {
        const int key = largestAt(weights.row(row));
        const float weight = weights(row, key);
        const bool joinsWords = isWord(trace.written()[row]) && isWord(trace.keys(Kind::Cross)[key]);
        const int outOfOrder = weight > strong ? std::min(std::abs(key - row), 2) : 0;
        // Looking ahead is what the decoder can't do in its own sentence.
        const float ahead = outOfOrder > 0 && key > row ? strong : 0;
        interest[row] = joinsWords ? weight + static_cast<float>(outOfOrder) + ahead : 0;
    }
    const int row = largestAt(interest);
    return {largestAt(weights.row(row)), row};
}

int lastOnSameKey(const Matrix& weights, int row) {
    const int key = largestAt(weights.row(row));
    while (row + 1 < weights.rows() && weights(row + 1, key) > 0.5F)
        ++row;
    return row;
}

Head currentHead(const Page& page, const SelfAttentionRun& stack, Head telling) {
    const Kind kind = telling.kind;
    const int layers = stack.trace->layers(kind), heads = stack.trace->heads(kind);
    const Head initial = keepsFirstDefaults(page) ? Head{kind} : telling;
    const auto stored = [&](const Integer& control, int count, int otherwise) {
        return std::clamp(control.in(page.scene()).value_or(otherwise), 0, count - 1);
    };
    // It starts where the separate sliders, or the command line, left off.
    const int index = stored(controls::anyHead, layers * heads,
                             stored(controls::layer, layers, initial.layer) * heads +
                                 stored(controls::head, heads, initial.head));
    return {kind, index / heads, index % heads};
}

Head chooseAnyHead(Page& page, const SelfAttentionRun& stack) {
    const Head head = currentHead(page, stack, backwardHead(*stack.trace));
    page.control(controls::anyHead,
                 {.high = stack.trace->layers(head.kind) * stack.heads() - 1,
                  .initial = head.layer * stack.heads() + head.head,
                  .resettable = false,
                  .readout = [head](double) { return i18n("L%1 H%2", head.layer, head.head); }});
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    return head;
}

bool showsWeights(Page& page) {
    return keepsFirstDefaults(page) || page.control(controls::showWeights);
}

int chooseRow(Page& page, const SelfAttentionRun& stack, int initial, bool walked) {
    return page.control(
        walked ? controls::rowsReached : controls::row,
        {.high = stack.length() - 1, .initial = initial, .walked = walked, .resettable = false});
}

int clickedRow(Page& page, const SelfAttentionRun& stack) {
    return page.index(controls::row, stack.length(), (stack.length() - 1) / 2);
}

Table nextTokenProbability(Page& page, const TracePtr& trace, int row) {
    const Site site{Kind::Decoder, Stage::Probabilities};
    const int id = trace->written()[row].id;
    return {.values = Matrix::Constant(1, 1, trace->row(site, row)[id]),
            .origin = Origin{page.sourceOf(trace), site, {row}, {id}}};
}

Vector nextTokenProbabilities(const Trace& trace) {
    const Matrix all = trace.matrix({Kind::Decoder, Stage::Probabilities});
    Vector next(all.rows());
    for (int row = 0; row < all.rows(); ++row)
        next[row] = all(row, trace.written()[row].id);
    return next;
}

PocketReading::PocketReading(Page& page, const Trace& trace) {
    const int heads = trace.heads(Kind::Cross);
    head = {Kind::Cross, 0, page.index(controls::pocketHead, heads, aligningHead(trace).head)};
    const int rows = static_cast<int>(trace.written().size());
    row = page.index(controls::pocketRow, rows,
                     lastOnSameKey(trace.matrix(siteOf(head, Stage::Weights)), tellingLink(trace, head).y()));
    key = largestAt(trace.row(siteOf(head, Stage::Weights), row));
    nextRow = controls::pocketRow.set((row + 1) % rows);
    nextHead = controls::pocketHead.set((head.head + 1) % heads);
}

QString quotedToken(const Token& token) {
    return inQuotes(labelOf(token), 12);
}

} // namespace attnlab::lessons::decoder
