#include "app/figure_flags.h"

#include "ui/explore/tokens/controls.h"

#include <CLI/CLI.hpp>

namespace attnlab {
namespace {

CLI::Validator isOptionOf(const Keyword& keyword) {
    std::vector<std::string> names;
    for (const Option& option : keyword.options)
        names.push_back(option.name.toStdString());
    return CLI::IsMember(names);
}

} // namespace

void addFigureOptions(CLI::App& command, FigureArguments& arguments) {
    command.add_option("--heads", arguments.heads, "The heads of “panels”, each as layer.head: 9.9,5.5");
    command.add_option("--columns", arguments.columns, "How many panels stand side by side")
        ->check(CLI::Range(1, 64));
    CLI::Option* otherText = command.add_option("--other", arguments.otherText, "The text to compare with");
    command.add_option("--other-model", arguments.otherModel, "The model to compare with")
        ->excludes(otherText);
    command.add_option("--other-head", arguments.otherHead, "The head to compare with, as layer.head")
        ->excludes(otherText);
    command.add_option("--hide", arguments.hide, "Tokens to leave out, from 0: 0,4,7-9");
    command.add_option("--hide-queries", arguments.hideQueries, "The same for cross-attention's queries");
    command.add_option("--crop", arguments.crop, "The first and the last token to show: 3-12");
    command.add_option("--crop-queries", arguments.cropQueries, "The same for cross-attention's queries");
    command.add_flag("--hide-special", arguments.hideSpecial, "Leave out [CLS], <s> and their like");
    command.add_flag("--merge-words", arguments.mergeWords, "Sum a word's keys and average its queries");
    command.add_option("--scale", arguments.scale, "The weights' colour scale")
        ->check(isOptionOf(explore::controls::colourScale));
    command.add_option("--colours", arguments.colours, "The weights' colour map")
        ->check(isOptionOf(explore::controls::colours));
    command.add_option("--range", arguments.range, "Where the colour scale ends: a number, or “largest”");
    command.add_option("--pin", arguments.pin, "The cell to ring and inspect, as row,column");
    command.add_option("--mute", arguments.mute, "Heads whose output is zero: 9.9,10.0 or encoder:1.2");
    command.add_option("--set", arguments.set, "NAME=VALUE, for any of “attnlab controls”; may be repeated")
        ->allow_extra_args(false);
    command.add_option("--with", arguments.with, "Other fields of a scene, as a JSON object");
    command.add_flag("--no-inspector", arguments.noInspector, "Leave out the pinned cell's arithmetic");
    command.add_flag("--no-notices", arguments.noNotices, "Leave out the notices");
    command.add_flag("--no-footer", arguments.noFooter, "Leave out the footer");
    command.add_flag("--transparent", arguments.transparent, "Leave out the background");
    command.add_flag("--editable-text", arguments.editableText, "In an SVG, keep text as text");
}

} // namespace attnlab
