#include "core/formats/imported/imported.h"

#include "core/formats/imported/checks.h"
#include "core/formats/imported/groups.h"
#include "core/formats/imported/saved.h"
#include "core/formats/imported/trace.h"
#include "core/io/unicode.h"

#include <algorithm>

namespace attnlab {

struct ImportedAttention::Contents {
    FileArrays file; ///< Without its arrays, which are joined below.
    std::vector<JoinedArray> arrays;
    std::vector<ArrayGroup> groups;
    std::size_t sentences = 0;
    std::optional<ImportedRun> saved; ///< In place of all that.
};

namespace {

using ImportContents = ImportedAttention::Contents;

template <class Named>
std::string listOfNames(const std::vector<Named>& items) {
    std::string names;
    for (const Named& item : items)
        names += (names.empty() ? "" : ", ") + validUtf8(item.name);
    return names;
}

/// Some other array must not be shown in place of attention that can't be read.
void requireAttention(const ImportContents& contents) {
    const NamedArray* best = contents.groups.empty() ? nullptr : &contents.groups[0].first();
    for (const UnreadableArray& entry : contents.file.unreadable)
        if (isNamedAsAttention(entry.name) && entry.name.find("mask") == std::string::npos &&
            !(best && isNamedAsAttention(best->name) && !best->whole))
            throw Error(entry.reason);
    if ((!best || isBookkeeping(best)) && !contents.file.unreadable.empty())
        throw Error(contents.file.unreadable[0].reason);
    if (!best)
        throw Error("The file has no array of numbers.");
}

/// A scene of format 1 must find its arrays in the same places, and with the same axes, as when it was saved.
std::shared_ptr<const ImportContents> contentsOfFile(FileArrays file, bool ofFormat1) {
    auto contents = std::make_shared<ImportContents>();
    contents->arrays = stackLayers(std::move(file.arrays));
    if (!ofFormat1) {
        std::ranges::move(trianglesOfSteps(contents->arrays), std::back_inserter(contents->arrays));
        contents->sentences = sentencesInFile(contents->arrays);
    }
    contents->groups = groupsAmong(contents->arrays);
    if (!file.unreadable.empty())
        file.account.emplace_back(Message("Left out, as they hold something other than numbers or text: %1.",
                                          listOfNames(file.unreadable)));
    contents->file = std::move(file);
    requireAttention(*contents);
    return contents;
}

const ArrayGroup& chosenGroup(const ImportContents& contents, const std::string& name) {
    for (const ArrayGroup& group : contents.groups)
        if (name.empty() || group.name == name ||
            std::ranges::any_of(group.byKind, [&](const auto& kind) { return kind.second->name == name; }))
            return group;
    for (const UnreadableArray& entry : contents.file.unreadable)
        if (entry.name == name)
            throw Error(entry.reason);
    throw Error("The file has no array “%1”. It has: %2", name, listOfNames(contents.groups));
}

AxisOrder axisOrderOf(const JoinedArray& array, AxisOrder given, std::size_t sentences) {
    AxisOrder usual = usualAxes(array.shape.size());
    const std::size_t first = array.addedAxes;
    if (given.empty()) {
        // Tokens for several sentences show that there is a batch.
        if (sentences > 1 && usual.size() < 5 && first + 2 < usual.size() && array.shape[first] == sentences)
            usual[first] = ArrayAxis::Batch;
        return usual;
    }
    // The axes of each of the arrays that were stacked will do.
    usual.resize(first);
    if (given.size() + first == array.shape.size() && std::ranges::find_first_of(given, usual) == given.end())
        given.insert(given.begin(), usual.begin(), usual.end());
    return given;
}

/// `attnlab trace` writes KIND_weights, in the usual order.
bool areAxesInDoubt(const ArrayGroup& group) {
    const JoinedArray& array = group.first();
    const ArrayShape& shape = array.shape;
    if (shape.size() < array.addedAxes + 3 || shape.size() > 4 ||
        (shape.size() == 4 && array.name == std::string(nameOf(group.byKind.begin()->first)) + "_weights"))
        return false;
    return std::any_of(shape.begin() + static_cast<std::ptrdiff_t>(array.addedAxes), shape.end() - 2,
                       [](std::size_t size) { return size > 1; });
}

std::vector<std::string> namesInFileOf(const JoinedArray& array, const AxisOrder& order,
                                       const AttentionAxes& axes) {
    const std::ptrdiff_t count = std::ssize(array.renumbered);
    const bool byLayer = count == axes.layers.size && (array.addedAxes == 0 || order[0] == ArrayAxis::Layer);
    const bool byHead = count == axes.layers.size * axes.heads.size && array.addedAxes > 0 &&
                        order[array.addedAxes - 1] == ArrayAxis::Head;
    return byLayer || byHead ? array.renumbered : std::vector<std::string>();
}

/// The user's tokens go on each kind that they fit, and must fit one. Returns those kinds' labels.
std::map<Kind, ImportedLabels> givenLabels(const ImportedRun& run, const std::vector<std::string>& tokens) {
    std::map<Kind, ImportedLabels> given;
    for (const auto& [kind, stack] : run.stacks)
        if (ImportedLabels labels = numberedLabels(stack.axes); applyTokens(tokens, labels, run.steps > 0))
            given[kind] = std::move(labels);
    if (given.empty() && !tokens.empty())
        refuseTokenCount(tokens.size() - static_cast<std::size_t>(std::ranges::count(tokens, "")),
                         run.stacks.begin()->second.axes);
    return given;
}

/// The run's arrays, before anything is known of their labels and numbers.
ImportedRun laidOutRun(const ImportContents& contents, const ArrayGroup& group, const ImportChoice& choice) {
    ImportedRun run{.array = group.name,
                    .shape = group.first().shape,
                    .order = axisOrderOf(group.first(), choice.axes, contents.sentences),
                    .axesAssumed = choice.axes.empty() && areAxesInDoubt(group),
                    .batch = choice.batch,
                    .steps = group.first().steps};
    for (const auto& [kind, array] : group.byKind) {
        const AxisOrder order = axisOrderOf(*array, choice.axes, contents.sentences);
        const AttentionAxes axes(array->name, array->shape, order);
        if (choice.batch < 0 || choice.batch >= axes.batches.size)
            throw Error("The file has no batch item %1. It has items 0 to %2.", choice.batch,
                        axes.batches.size - 1);
        run.batches = std::max(run.batches, axes.batches.size);
        const JoinedArray* scores = scoresBeside(*array, contents.arrays);
        run.stacks[group.kindNamed || axes.isSquare() ? kind : Kind::Cross] = {
            .axes = axes,
            .start = static_cast<std::size_t>(choice.batch) * axes.batches.stride,
            .weights = array->source,
            .scores = scores ? scores->source : nullptr,
            .kindGiven = group.kindNamed,
            .mayBeScores = array->name.find("scores") != std::string::npos,
            .namesInFile = namesInFileOf(*array, order, axes)};
    }
    return run;
}

void settleKind(ImportedRun& run, std::optional<Kind> chosen) {
    auto only = run.stacks.extract(run.stacks.begin());
    ImportedStack& stack = only.mapped();
    stack.kindGiven = chosen && (stack.axes.isSquare() || chosen == Kind::Cross);
    only.key() = stack.kindGiven ? *chosen : stack.causal ? Kind::Decoder : only.key();
    run.stacks.insert(std::move(only));
}

} // namespace

ImportedAttention::ImportedAttention(FileArrays file) : contents_(contentsOfFile(std::move(file), false)) {}

ImportedAttention ImportedAttention::fromJson(std::string_view text) {
    auto saved = parseSavedJson(text);
    if (auto* file = std::get_if<FileArrays>(&saved))
        return ImportedAttention(contentsOfFile(std::move(*file), true));
    return ImportedAttention(std::make_shared<Contents>(Contents{.saved = std::get<ImportedRun>(saved)}));
}

std::vector<std::string> ImportedAttention::arrays() const {
    if (contents_->saved)
        return {contents_->saved->array};
    std::vector<std::string> names;
    for (const ArrayGroup& group : contents_->groups)
        names.push_back(group.name);
    return names;
}

const std::vector<Message>& ImportedAttention::account() const {
    return contents_->file.account;
}

ImportOption ImportedAttention::option(const ImportChoice& choice) const {
    if (contents_->saved)
        return {contents_->saved->array};
    const ArrayGroup& group = chosenGroup(*contents_, choice.array);
    ImportOption option{group.name, axisOrderOf(group.first(), choice.axes, contents_->sentences)};
    for (std::size_t i = 0; i < std::min(option.axes.size(), group.first().shape.size()); ++i)
        if (option.axes[i] == ArrayAxis::Batch && group.first().shape.size() <= 5)
            option.batches = static_cast<int>(group.first().shape[i]);
    return option;
}

ImportedRun ImportedAttention::run(const ImportChoice& choice) const {
    if (contents_->saved) {
        ImportedRun run = *contents_->saved;
        for (auto& [kind, labels] : givenLabels(run, choice.tokens))
            run.stacks[kind].labels = std::move(labels);
        return run;
    }
    const std::vector<JoinedArray>& arrays = contents_->arrays;
    const ArrayGroup& group = chosenGroup(*contents_, choice.array);
    ImportedRun run = laidOutRun(*contents_, group, choice);
    const std::map<Kind, ImportedLabels> given = givenLabels(run, choice.tokens);
    for (auto& [kind, stack] : run.stacks) {
        stack.labels = given.contains(kind)
                           ? given.at(kind)
                           : labelsInFile(arrays, kind, stack.axes, run.batch, run.steps > 0);
        recognise(stack);
    }
    if (!group.kindNamed)
        settleKind(run, choice.kind);
    for (const Message& warning : contents_->file.warnings)
        run.warnings.push_back({warning.pattern(), warning.arguments()});
    // These are a trace's. Beside a batch or any other array, they may be another sentence's.
    if (group.kindNamed && run.batches == 1) {
        if (const NamedArray* written = arrayNamed(arrays, "written"); written && written->shape.size() == 1)
            run.written = written->texts;
        if (const NamedArray* output = arrayNamed(arrays, "output"); output && output->texts.size() == 1)
            run.output = output->texts[0];
    }
    return run;
}

ImportedAttention readAttention(const std::filesystem::path& path, const TextOptions& options) {
    return ImportedAttention(readArrays(path, options));
}

TracePtr traceOf(const ImportedAttention& attention, const ImportChoice& choice) {
    return std::make_shared<ImportedTrace>(attention.run(choice));
}

} // namespace attnlab
