#include "app/question_options.h"

#include "app/flag_rules.h"
#include "ui/explore/patching/controls.h"
#include "ui/explore/ranking/controls.h"
#include "ui/explore/ranking/texts.h"

#include <CLI/CLI.hpp>

namespace attnlab {
namespace {

CLI::IsMember isOptionOf(const Declaration& control) {
    std::vector<std::string> names;
    for (const QString& name : control.optionNames())
        names.push_back(name.toStdString());
    return CLI::IsMember(names);
}

} // namespace

CLI::Option& addMeasureOptions(CLI::App& command, Arguments& arguments) {
    CLI::Option* by = command.add_option("--by", arguments.questions.by, "What heads are ranked by")
                          ->check(isOptionOf(explore::controls::rankBy));
    command.add_option("--key", arguments.questions.key, "The key of “cell”, from 0");
    return *by;
}

void addQuestionOptions(CLI::App& command, Arguments& arguments) {
    QuestionArguments& own = arguments.questions;
    addMeasureOptions(command, arguments);
    command.add_option("--input", arguments.input,
                       "A file with a text a line, which “ranking” averages over");
    command.add_option("--answer", own.answer, "The token or label whose logit “patching” follows");
    command.add_option("--against", own.against, "The one whose logit is subtracted");
    command.add_option("--patch", own.patch, "What is patched; heads if left out")
        ->check(isOptionOf(explore::controls::patchedPart));
    command.get_option("--encoding")->remove_needs(command.get_option("--from"));
    command.callback([&command] {
        if (command.count("--encoding") > 0 && command.count("--from") + command.count("--input") == 0)
            throw CLI::RequiresError("--encoding", "--from or --input");
    });
}

void applyQuestionOptions(Scene& scene, const Arguments& arguments) {
    namespace controls = explore::controls;
    const QuestionArguments& own = arguments.questions;
    const bool deck = !arguments.lesson.empty() || !arguments.lecture.empty();
    const bool ranks = !deck && scene.step == "explore/ranking";
    const bool patches = !deck && scene.step == "explore/patching";
    if (!ranks)
        refuseFlags(arguments, {"--by", "--key", "--input"}, i18n("It is for the view “ranking”."));
    if (!patches)
        refuseFlags(arguments, {"--answer", "--against", "--patch"}, i18n("It is for the view “patching”."));
    if (ranks || patches)
        refuseFlags(arguments, {"--layer", "--head"}, i18n("This view shows every head of every layer."));
    if (!own.by.empty())
        controls::rankBy.set(asText(own.by))(scene);
    if (own.key)
        controls::key.set (*own.key)(scene);
    if (!own.answer.empty())
        controls::patchAnswer.set(asText(own.answer))(scene);
    if (!own.against.empty())
        controls::patchAgainst.set(asText(own.against))(scene);
    if (!own.patch.empty())
        controls::patchedPart.set(asText(own.patch))(scene);
    if (!arguments.input.empty())
        explore::rankOverFile(asText(arguments.input), arguments.reading.encoding)(scene);
}

void checkQuestionOptions(const Arguments& arguments, const Slide& slide) {
    namespace controls = explore::controls;
    const auto key = std::ranges::find(slide.controls, controls::key.name, &Control::name);
    if (key == slide.controls.end())
        refuseFlags(arguments, {"--key"}, i18n("It is for --by cell."));
    else if (const std::optional<int> asked = arguments.questions.key; asked && key->value != *asked)
        throw Error("There is no key %1: the keys are 0 to %2.", *asked, key->high);
    if (!slide.resettable.contains(controls::rankedTexts.name))
        refuseFlags(arguments, {"--input"}, i18n("This figure runs no model on a text."));
}

} // namespace attnlab
