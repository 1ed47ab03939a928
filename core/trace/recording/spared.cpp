#include "core/trace/recording/spared.h"

#include "core/trace/pass.h"
#include "core/trace/recording/living.h"

#include <algorithm>
#include <atomic>
#include <set>

namespace attnlab {
namespace {

/// A view may compare two layers, and threads that go through all heads straddle two.
constexpr std::size_t mostRemadeLayers = 2;

std::atomic<std::size_t> budgetOfRecords = std::size_t{128} << 20;

/// By the same step of a Pass, on the same rows, as made it at first.
SparedMatrices::Shared remade(const Tape& tape, Site site) {
    Tape scratch{.whatIf = tape.whatIf, .heads = tape.heads, .keyHeads = tape.keyHeads};
    const auto given = [&](Site input) {
        scratch.entries[input] = {tape.whole(input), recipe::Given{}};
        return input;
    };
    const StopRequested never;
    Pass pass(scratch, never);
    const Recipe& made = tape.entry(site).recipe;
    if (const auto* projection = std::get_if<recipe::Projection>(&made)) {
        pass.linear(site, given(projection->input), projection->layer, projection->function);
    } else if (const auto* normalised = std::get_if<recipe::Normalised>(&made)) {
        pass.normalise(site, given(normalised->input), normalised->norm);
    } else if (const auto* rotated = std::get_if<recipe::Rotated>(&made)) {
        pass.rotate(site, given(rotated->input), rotated->speeds);
    } else if (const auto* sum = std::get_if<recipe::Sum>(&made)) {
        std::ranges::for_each(sum->terms, given);
        pass.sum(site, sum->terms, sum->scale);
    } else if (const auto* heads = std::get_if<recipe::Join>(&made)) {
        given(heads->parts.front());
        pass.join(site, heads->parts);
    } else {
        for (const Stage stage : {Stage::Query, Stage::Key, Stage::Value})
            given(siteOf(headOf(site), stage));
        pass.attend(site.kind, site.layer, tape.rules.at(headOf(site)));
    }
    return scratch.entry(site).values;
}

} // namespace

std::size_t recordBudget() {
    return budgetOfRecords;
}

std::size_t setRecordBudget(std::size_t bytes) {
    return budgetOfRecords.exchange(bytes);
}

std::shared_ptr<SparedMatrices> SparedMatrices::forNewRun(std::size_t headBytes) {
    static Living<SparedMatrices> runs;
    std::size_t room = std::max(recordBudget(), headBytes) - headBytes;
    for (const std::shared_ptr<SparedMatrices>& older : runs.newestFirst())
        room = older->shrinkTo(room);
    auto spared = std::make_shared<SparedMatrices>(headBytes);
    runs.add(spared);
    return spared;
}

std::size_t SparedMatrices::shrinkTo(std::size_t room) {
    const std::scoped_lock lock(mutex_);
    remade_.clear();
    hasRoom_ = hasRoom_ && headBytes_ <= room;
    if (hasRoom_)
        return room - headBytes_;
    held_.clear();
    return room;
}

bool SparedMatrices::holds(Stage stage) {
    return stage == Stage::Query || stage == Stage::Key || stage == Stage::Value;
}

void SparedMatrices::add(Site site, Tape::Shape shape, Shared values) {
    shapes_[site] = shape;
    const std::scoped_lock lock(mutex_);
    if (values && hasRoom_)
        held_[site] = std::move(values);
}

SparedMatrices::Layer& SparedMatrices::renewed(int layer) const {
    if (const auto found = std::ranges::find(remade_, layer, &Layer::index); found != remade_.end())
        remade_.splice(remade_.begin(), remade_, found);
    else
        remade_.push_front({layer, {}});
    if (remade_.size() > mostRemadeLayers)
        remade_.pop_back();
    return remade_.front();
}

SparedMatrices::Shared SparedMatrices::matrix(const Tape& tape, Site site) const {
    std::unique_lock lock(mutex_);
    if (const auto found = held_.find(site); found != held_.end())
        return found->second;
    if (Shared known = renewed(site.layer).matrices[site])
        return known;
    lock.unlock(); // Its inputs come this way too, and no other reader need wait.
    Shared values = remade(tape, site);
    lock.lock();
    return renewed(site.layer).matrices[site] = std::move(values);
}

std::map<Site, SparedMatrices::Shared> SparedMatrices::held() const {
    const std::scoped_lock lock(mutex_);
    return held_;
}

std::size_t bytesKeptBy(const Tape& tape) {
    std::size_t bytes = tape.spared ? tape.spared->headBytes() : 0;
    std::set<const Matrix*> counted;
    for (const auto& [site, entry] : tape.entries)
        if (entry.values && counted.insert(entry.values.get()).second)
            bytes += entry.values->size() * sizeof(float);
    return bytes;
}

} // namespace attnlab
