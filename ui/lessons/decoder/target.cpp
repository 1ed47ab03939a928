#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

constexpr const char* targetControl = "sentence.target";
constexpr const char* headControl = "any head";
constexpr const char* rowControl = "sentence.row";

} // namespace

Stack bundledDecoder(Page& page) {
    Stack stack = bundledEncoder(page);
    stack.kind = Kind::Decoder;
    const std::string target = page.value(targetControl).toString().trimmed().toStdString();
    if (!target.empty() && target != stack.trace->output()) {
        stack.trace = page.run(stack.model, {.text = page.scene().text.toStdString(), .target = target});
        page.addFootnote(i18n("on the target that you typed"));
    }
    return stack;
}

Stack anyDecoder(Page& page) {
    const ModelPtr model = openCheckpoint(page);
    if (!model || model->info().decoderLayers == 0)
        return bundledDecoder(page);
    return {model, page.run(model, {.text = page.scene().text.toStdString()}), Kind::Decoder};
}

Stack chooseTarget(Page& page) {
    page.field(targetControl, i18n("Target"), asText(page.run(Architecture::Transformer)->output()));
    return bundledDecoder(page);
}

TracePtr rerun(Page& page, const Stack& stack, const Intervention& whatIf) {
    if (whatIf.empty())
        return stack.trace;
    Request request{.text = page.scene().text.toStdString(), .intervention = whatIf};
    if (stack.model->info().encoderLayers > 0) {
        request.targetIds.emplace();
        for (int row = 1; row < stack.length(); ++row)
            request.targetIds->push_back(stack.tokens()[row].id);
    }
    return page.run(stack.model, request);
}

Head currentHead(Page& page, const Stack& stack, Kind kind) {
    const int layers = stack.trace->layers(kind), heads = stack.trace->heads(kind);
    const auto stored = [&](const char* name, int count, int otherwise) {
        return std::clamp(page.scene().controls[name].toInt(otherwise), 0, count - 1);
    };
    // It starts where the separate sliders, or the command line, left off.
    const int index =
        stored(headControl, layers * heads, stored("layer", layers, 0) * heads + stored("head", heads, 0));
    page.addFootnote(i18n("layer %1, head %2", index / heads, index % heads));
    return {kind, index / heads, index % heads};
}

Head chooseAnyHead(Page& page, const Stack& stack, Kind kind) {
    const Head head = currentHead(page, stack, kind);
    const int heads = stack.trace->heads(kind);
    page.slider(
        headControl, i18n("Head"), 0, stack.trace->layers(kind) * heads - 1, head.layer * heads + head.head,
        {.resettable = false, .readout = [head](double) { return i18n("L%1 H%2", head.layer, head.head); }});
    return head;
}

int chooseRow(Page& page, const Stack& stack, int initial, bool walked) {
    return page.slider(walked ? "sentence.reached" : rowControl, i18n("Row"), 0, stack.length() - 1, initial,
                       {.walked = walked, .resettable = false});
}

int clickedRow(Page& page, const Stack& stack, int initial) {
    return page.index(rowControl, stack.length(), initial);
}

Edit showRow(int row) {
    return setControl(rowControl, row);
}

Vector nextTokenProbabilities(const Trace& trace) {
    const Matrix all = trace.matrix({Kind::Decoder, Stage::Probabilities});
    Vector next(all.rows());
    for (int row = 0; row < all.rows(); ++row)
        next[row] = all(row, trace.written()[row].id);
    return next;
}

} // namespace attnlab::lessons::decoder
