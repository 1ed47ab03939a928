#include "core/trace/gradients/gradients.h"

#include "core/math/kernels.h"
#include "core/trace/gradients/backward_pass.h"

namespace attnlab {
namespace {

/// The sites that a recipe reads.
struct RecipeInputs {
    using Sites = std::vector<Site>;

    Site made;

    Sites operator()(const recipe::Sum& sum) const { return sum.terms; }
    Sites operator()(const recipe::Join& join) const { return join.parts; }
    Sites operator()(const recipe::EmbeddedPatches& patches) const { return {patches.projection.input}; }
    Sites operator()(const recipe::Activated& step) const {
        return {step.input, step.factor.value_or(step.input)};
    }
    /// A GRU's gates are taken back together with its states.
    Sites operator()(const recipe::Recurrence& step) const {
        if (made.stage != Stage::State)
            return {{made.kind, Stage::State}};
        return {step.input, step.handover.value_or(step.input)};
    }
    Sites operator()(const recipe::Blend&) const {
        const Head head = headOf(made);
        return {siteOf(head, Stage::Query), siteOf(head, Stage::Key), siteOf(head, Stage::Value)};
    }
    template <class Other>
    Sites operator()(const Other& step) const {
        if constexpr (requires { step.input; })
            return {step.input};
        else
            return {};
    }
};

/// Lists a site after all that it is made from.
void listInOrder(const Tape& tape, Site site, std::set<Site>& seen, std::vector<Site>& order) {
    site.head = 0;
    if (!seen.insert(site).second)
        return;
    for (const Site input : std::visit(RecipeInputs{site}, tape.entry(site).recipe))
        listInOrder(tape, input, seen, order);
    order.push_back(site);
}

Eigen::Index columnCountOf(const Tape& tape, Site site) {
    if (!tape.has(site))
        throw Error("This run has no stage “%1” (%2, layer %3, head %4), so there is no such gradient.",
                    nameOf(site.stage), nameOf(site.kind), site.layer, site.head);
    if (hasWordColumns(site.stage))
        return tape.output->layer.weight.columns();
    return hasKeyColumns(site.stage) ? tape.rows(siteOf(headOf(site), Stage::Key))
                                     : tape.columnsOf(site).second;
}

} // namespace

std::map<Site, Matrix> gradientsOf(const Tape& tape, Cell cell, const std::set<Site>& sites,
                                   const StopRequested& stop) {
    const Eigen::Index columns = columnCountOf(tape, cell.site);
    if (hasKeyColumns(cell.site.stage) || cell.site.stage == Stage::Probabilities)
        throw Error("A gradient starts at a logit or at a number of a token's vector, not at the stage “%1”.",
                    nameOf(cell.site.stage));
    if (cell.row < 0 || cell.row >= tape.rows(cell.site) || cell.column < 0 || cell.column >= columns)
        throw Error("The stage “%1” has %2 × %3 numbers, and none at row %4, column %5.",
                    nameOf(cell.site.stage), tape.rows(cell.site), columns, cell.row, cell.column);

    std::map<Site, Matrix> gradients; // Those that the cell doesn't depend on stay 0.
    for (const Site site : sites) {
        const Eigen::Index width = columnCountOf(tape, site);
        gradients[site] = Matrix::Zero(tape.rows(site), width);
    }
    BackwardPass pass(tape, gradients);
    std::set<Site> seen;
    std::vector<Site> order;
    listInOrder(tape, pass.startAt(cell), seen, order);
    for (auto site = order.rbegin(); site != order.rend(); ++site) {
        throwIfStopped(stop);
        pass.step(*site);
    }
    for (const auto& [site, gradient] : gradients)
        if (!kernels::allFinite(gradient))
            throw Error("The gradient overflows at the stage “%1” (%2, layer %3).", nameOf(site.stage),
                        nameOf(site.kind), site.layer);
    return gradients;
}

} // namespace attnlab
