#include "core/model/resumed/resumed_runs.h"

#include "core/math/kernels.h"
#include "core/math/kernels/threads.h"
#include "core/trace/row_steps.h"

namespace attnlab {
namespace {

/// Some rows of one site in each of several runs, one run's under another's.
struct StackedRows {
    std::vector<RowRange> ranges;
    std::vector<int> tops;
    Matrix values;

    int height() const { return ranges.empty() ? 0 : tops.back() + ranges.back().count(); }
    void add(RowRange range) {
        tops.push_back(height());
        ranges.push_back(range.empty() ? RowRange() : range);
    }
};

class Resumption {
public:
    Resumption(const Tape& tape, std::span<const Swap> swaps, std::vector<RowNode> nodes)
        : tape_(tape), swaps_(swaps), runs_(static_cast<int>(swaps.size())), nodes_(std::move(nodes)),
          changed_(nodes_.size()) {}

    Matrix finish(const StopRequested& stop) {
        for (int node = 0; node < std::ssize(nodes_); ++node) {
            throwIfStopped(stop);
            changed_[node] = changedRowsOf(nodes_[node]);
            for (const RowNode::Input input : nodes_[node].inputs)
                if (nodes_[input.node].lastReader == node)
                    changed_[input.node] = {};
        }
        StackedRows wanted;
        for (int run = 0; run < runs_; ++run)
            wanted.add(nodes_.back().needed);
        return gathered(static_cast<int>(nodes_.size()) - 1, wanted);
    }

private:
    int widthOf(Site site) const {
        return tape_.columnsOf(site).second *
               (hasHead(site.stage) ? tape_.heads / tape_.headsSharing(site.stage) : 1);
    }

    Matrix recorded(Site site, RowRange range) const {
        if (site.stage == Stage::Activation)
            return tape_.read(site, range.first, range.count());
        return tape_.whole(site)->middleRows(range.first, range.count());
    }

    /// The changed rows where there are any, and the recorded ones elsewhere.
    void copyRows(int node, int run, RowRange range, Eigen::Ref<Matrix> to) const {
        const StackedRows& changed = changed_[node];
        const RowRange fresh = changed.ranges[run].within(range);
        if (fresh.count() < range.count())
            to = recorded(nodes_[node].site, range);
        if (!fresh.empty())
            to.middleRows(fresh.first - range.first, fresh.count()) = changed.values.middleRows(
                changed.tops[run] + fresh.first - changed.ranges[run].first, fresh.count());
    }

    Matrix rowsOf(int node, int run, RowRange range) const {
        Matrix rows(range.count(), widthOf(nodes_[node].site));
        copyRows(node, run, range, rows);
        return rows;
    }

    Matrix gathered(int node, const StackedRows& shape) const {
        Matrix rows(shape.height(), widthOf(nodes_[node].site));
        for (int run = 0; run < runs_; ++run)
            copyRows(node, run, shape.ranges[run],
                     rows.middleRows(shape.tops[run], shape.ranges[run].count()));
        return rows;
    }

    Matrix swappedIn(const Swap& swap, RowRange range) const {
        return swap.donor != nullptr ? swap.donor->read(swap.site, range.first, range.count())
                                     : Matrix::Zero(range.count(), tape_.columnsOf(swap.site).second);
    }

    /// Under a causal mask, the rows before two texts part are the same in both, and need no work.
    RowRange changedBy(const Swap& swap, const RowNode& node) const {
        RowRange range = node.needed.within(swap.row ? RowRange{*swap.row, *swap.row + 1} : node.needed);
        while (!range.empty() &&
               swappedIn(swap, {range.first, range.first + 1}) == tape_.read(swap.site, range.first, 1))
            ++range.first;
        return range;
    }

    StackedRows changedRowsOf(const RowNode& node) const {
        const auto swapsHere = [&](int run) {
            const Site site = swaps_[run].site;
            return Site{site.kind, site.stage, site.layer} == node.site;
        };
        StackedRows reached;
        StackedRows all;
        for (int run = 0; run < runs_; ++run) {
            RowRange range;
            for (const auto [input, reach] : node.inputs)
                range = range.with(reachedBy(changed_[input].ranges[run], reach, node.rows));
            reached.add(range.within(node.needed));
            all.add(swapsHere(run) ? changedBy(swaps_[run], node) : reached.ranges.back());
        }
        if (reached.height() > 0) {
            reached.values = computed(node, reached);
            applyWhatIfs(node.site, reached);
        }
        if (all.height() == reached.height())
            return reached;
        all.values.resize(all.height(), widthOf(node.site));
        for (int run = 0; run < runs_; ++run) {
            const RowRange range = all.ranges[run];
            auto rows = all.values.middleRows(all.tops[run], range.count());
            if (range.empty())
                continue;
            if (swapsHere(run)) {
                const auto [firstColumn, columns] = tape_.columnsOf(swaps_[run].site);
                rows = recorded(node.site, range);
                rows.middleCols(firstColumn, columns) = swappedIn(swaps_[run], range);
            } else {
                rows = reached.values.middleRows(reached.tops[run], range.count());
            }
        }
        return all;
    }

    void applyWhatIfs(Site site, StackedRows& rows) const {
        for (; site.head < (hasHead(site.stage) ? tape_.heads : 1);
             site.head += tape_.headsSharing(site.stage)) {
            const SitePatches patches = tape_.patchesOf(site);
            const auto [firstColumn, columns] = tape_.columnsOf(site);
            for (int run = 0; run < runs_ && !patches.empty(); ++run)
                patches.applyTo(
                    rows.values.block(rows.tops[run], firstColumn, rows.ranges[run].count(), columns),
                    rows.ranges[run].first);
        }
    }

    /// For what depends on a row's position, or on other rows of its run.
    template <class Compute>
    Matrix runByRun(const RowNode& node, const StackedRows& shape, const Compute& compute) const {
        Matrix rows(shape.height(), widthOf(node.site));
        // Rows × columns × rows, as in attention, for the threads.
        const double work = static_cast<double>(rows.size()) * nodes_[node.inputs.back().node].rows;
        const auto computeRun = [&](int run) {
            if (const RowRange range = shape.ranges[run]; !range.empty())
                rows.middleRows(shape.tops[run], range.count()) = compute(run, range);
        };
        kernels::inParallel(runs_, computeRun, work);
        return rows;
    }

    Matrix attended(const RowNode& node, int run, RowRange range) const {
        const auto [keys, reach] = node.inputs[1];
        const RowRange seen{0, reach == RowNode::Reach::EarlierRows ? range.end : nodes_[keys].rows};
        return attendByRule(tape_, {node.site.kind, node.site.layer}, rowsOf(node.inputs[0].node, run, range),
                            rowsOf(keys, run, seen), rowsOf(node.inputs[2].node, run, seen), range.first);
    }

    Matrix computed(const RowNode& node, const StackedRows& shape) const {
        const Recipe& made = tape_.entry(node.site).recipe;
        const int first = node.inputs.front().node;
        if (std::holds_alternative<recipe::Blend>(made))
            return runByRun(node, shape, [&](int run, RowRange range) { return attended(node, run, range); });
        if (const auto* rotated = std::get_if<recipe::Rotated>(&made))
            return runByRun(node, shape, [&](int run, RowRange range) {
                return rotate(rowsOf(first, run, range), rotated->speeds, range.first,
                              tape_.columnsOf(node.site).second);
            });
        if (std::holds_alternative<recipe::Pooled>(made))
            return runByRun(node, shape, [&](int run, RowRange) {
                return pooledForClasses(rowsOf(first, run, nodes_[first].needed),
                                        node.inputs.front().reach == RowNode::Reach::EveryRow);
            });
        Matrix x = gathered(first, shape);
        if (const auto* projection = std::get_if<recipe::Projection>(&made))
            return project(x, *projection);
        if (const auto* normalised = std::get_if<recipe::Normalised>(&made))
            return normalise(x, normalised->norm);
        const auto others = std::span(node.inputs).subspan(1);
        if (const auto* activated = std::get_if<recipe::Activated>(&made)) {
            x = activate(x, activated->function);
            for (const RowNode::Input factor : others)
                x.array() *= gathered(factor.node, shape).array();
        } else if (const auto* sum = std::get_if<recipe::Sum>(&made)) {
            x *= sum->scale;
            for (const RowNode::Input term : others)
                x += gathered(term.node, shape);
        } else {
            for (const RowNode::Input part : others) {
                const Matrix joined = gathered(part.node, shape);
                x.conservativeResize(Eigen::NoChange, x.cols() + joined.cols());
                x.rightCols(joined.cols()) = joined;
            }
        }
        return x;
    }

    const Tape& tape_;
    std::span<const Swap> swaps_;
    int runs_;
    std::vector<RowNode> nodes_;
    std::vector<StackedRows> changed_; ///< By node, until its last reader is done.
};

} // namespace

Matrix resumedRuns(const Tape& tape, std::span<const Swap> swaps, Site wanted, RowRange rows,
                   const StopRequested& stop) {
    Matrix values = Resumption(tape, swaps, rowGraphOf(tape, wanted, rows)).finish(stop);
    if (!kernels::allFinite(values))
        throw Error("The numbers overflow or are damaged at the stage “%1” (%2, layer %3).",
                    nameOf(wanted.stage), nameOf(wanted.kind), wanted.layer);
    return values;
}

int swapsAtOnce(const Tape& tape) {
    constexpr int mostStackedRows = 400;
    int rows = 1;
    for (const auto& [head, rule] : tape.rules)
        rows = std::max(rows, tape.rows(siteOf(head, Stage::Query)));
    const int swaps = std::max(1, mostStackedRows / rows);
    return swaps > tape.heads ? swaps / tape.heads * tape.heads : swaps;
}

} // namespace attnlab
