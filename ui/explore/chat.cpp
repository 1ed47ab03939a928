#include "ui/explore/chat.h"

#include "core/model/network.h"
#include "core/text/chat/chat_template.h"
#include "ui/explore/controls.h"
#include "ui/explore/display.h"
#include "ui/library/models.h"
#include "ui/library/runs.h"
#include "ui/words/resources.h"

namespace attnlab::explore {
namespace {

constexpr int longestContinuation = 40;

bool hasChatTemplate(const QString& model) {
    try {
        const std::optional<QString> folder = modelFolder(model);
        return folder && ChatTemplate::in(toPath(*folder));
    } catch (const Error&) {
        return false; // Opening the model reports it.
    }
}

} // namespace

bool choosesChat(Page& page, const ModelInfo& info) {
    const bool on = controls::chat.in(page.scene()).value_or(false);
    // Not page.control(), since Reset would take the template off.
    if (on || info.hasChatTemplate)
        page.addControl({Control::Type::Toggle, controls::chat.name, i18n(controls::chat.label), on});
    return on;
}

int tokensToWrite(Page& page, bool chat, int usual) {
    if (!chat)
        return page.control(controls::generate,
                            {.high = longestContinuation, .initial = usual, .resettable = false});
    return page.control(controls::answer, {.initial = controls::generate.in(page.scene()).value_or(usual),
                                           .resettable = false});
}

TracePtr watchedRun(Page& page, const ModelPtr& model, const Request& request) {
    const auto report = [&](const std::vector<int>& ids) {
        QString text = asText(model->targetTokenizer().decode(ids));
        // The rest of a character comes with the next token.
        while (text.endsWith(QChar::ReplacementCharacter))
            text.chop(1);
        const auto count = static_cast<int>(ids.size());
        page.setup().onWriting(
            {text, count, (request.chat ? controls::answer : controls::generate).set(count)});
    };
    // Held, so that page.run() finds it.
    const TracePtr made =
        page.setup().onWriting ? rememberedRun(model, request, page.stop(), report) : nullptr;
    return page.run(model, request);
}

void offerAnswer(Page& page, const Subject& subject) {
    const Request& request = subject.request;
    if (!request.chat)
        return;
    page.addFootnote(i18n("chat template on"));
    if (hidesSpecialTokens(page.scene()))
        page.addNotice({i18n("The chat template’s tokens count as special.")});
    const Trace& trace = *subject.trace;
    const std::vector<Token>& written = trace.written();
    const auto most = static_cast<int>(controls::answer.range.high);
    const bool finished =
        !written.empty() && (dynamic_cast<const Network&>(*trace.model()).isEnd(written.back().id) ||
                             std::ssize(written) == trace.model()->info().maxTokens);
    if (!request.generate || finished)
        return;
    if (*request.generate == most)
        page.addNotice(
            {i18n("The output is cut off: the model had not finished at token %1, the limit.", most)});
    else
        page.button(written.empty() ? i18n("Write the answer") : i18n("Write on"),
                    controls::answer.set(most));
}

void preferChat(Scene& scene) {
    if (scene.chapter() != controls::chapter || scene.import() || controls::chat.in(scene) ||
        isTinyModel(scene.model) || !hasChatTemplate(scene.model))
        return;
    controls::chat.set(true)(scene);
    controls::hideTemplate.set(true)(scene);
}

} // namespace attnlab::explore
