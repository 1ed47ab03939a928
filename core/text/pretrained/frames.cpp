#include "core/text/pretrained/description.h"
#include "core/text/pretrained/steps.h"

namespace attnlab {
namespace {

using Holds = FrameSlot::Holds;

std::vector<FrameSlot> slotsOfTemplate(const Json& items, const Json& specials) {
    constexpr std::size_t most = 64;
    std::vector<FrameSlot> slots;
    for (const Json& item : items) {
        const bool isText = item.contains("Sequence");
        const Json& slot = item.at(isText ? "Sequence" : "SpecialToken");
        const auto name = slot.at("id").get<std::string>();
        const int segment = optionIn(slot, "type_id", 0);
        if (isText)
            slots.push_back({name == "A" ? Holds::FirstText : Holds::SecondText, 0, segment});
        else
            for (const Json& id : specials.at(name).at("ids"))
                slots.push_back({Holds::Special, id.get<int>(), segment});
        if (slots.size() > most)
            refuseTokenizerOption("post_processor", items);
    }
    return slots;
}

/// ByteLevel only trims offsets, so a sequence has at most one step that matters here.
const Json& framingStep(const Json& processor) {
    static const Json none;
    const Json& type = optionIn(processor, "type");
    if (type != "Sequence")
        return type == "ByteLevel" ? none : processor;
    const Json* found = &none;
    for (const Json& step : processor.at("processors")) {
        const Json& inner = framingStep(step);
        if (!inner.is_null() && !found->is_null())
            refuseTokenizerOption("post_processor", processor);
        found = inner.is_null() ? found : &inner;
    }
    return *found;
}

} // namespace

InputFrames framesOf(const Json& postProcessor) {
    const Json& step = framingStep(postProcessor);
    const auto type = optionIn<std::string>(step, "type", "");
    const FrameSlot first{Holds::FirstText};
    if (step.is_null())
        return {{first}, {first, {Holds::SecondText, 0, 1}}};
    if (type == "TemplateProcessing")
        return {slotsOfTemplate(step.at("single"), optionIn(step, "special_tokens")),
                slotsOfTemplate(step.at("pair"), optionIn(step, "special_tokens"))};
    if (type != "BertProcessing" && type != "RobertaProcessing")
        refuseTokenizerOption("post_processor", type);
    const FrameSlot cls{.id = step.at("cls").at(1).get<int>()};
    const FrameSlot sep{.id = step.at("sep").at(1).get<int>()};
    if (type == "RobertaProcessing")
        return {{cls, first, sep}, {cls, first, sep, sep, {Holds::SecondText}, sep}};
    return {{cls, first, sep}, {cls, first, sep, {Holds::SecondText, 0, 1}, {Holds::Special, sep.id, 1}}};
}

} // namespace attnlab
