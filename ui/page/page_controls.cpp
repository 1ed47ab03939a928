#include "ui/page/page.h"

#include "ui/words/i18n.h"

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

using ControlTypes = std::initializer_list<Declaration::Type>;

const Declaration& declaredIn(const Scene& scene, const QString& name, ControlTypes types = {}) {
    const Declaration* declaration = declarationOf(scene.chapter(), name);
    if (!declaration || (types.size() > 0 && std::ranges::count(types, declaration->type) == 0))
        throw std::logic_error(
            (scene.chapter() + " declares no control of this type named " + name).toStdString());
    return *declaration;
}

} // namespace

int Page::control(const Integer& slider, const SliderOptions& options) {
    const Range& range = slider.range;
    return qRound(realSlider(slider.name, options.label.isEmpty() ? i18n(slider.label) : options.label,
                             range.low, options.high.value_or(range.high), 1,
                             options.initial.value_or(range.initial), options));
}

double Page::control(const Real& slider, const SliderOptions& options) {
    const Range& range = slider.range;
    return realSlider(slider.name, options.label.isEmpty() ? i18n(slider.label) : options.label, range.low,
                      options.high.value_or(range.high), range.step, options.initial.value_or(range.initial),
                      options);
}

bool Page::control(const Toggle& toggle) {
    return this->toggle(toggle.name, i18n(toggle.label), toggle.range.initial != 0);
}

Chosen Page::control(const Choice& choice, const ChoiceOptions& options) {
    QStringList labels = options.labels;
    for (const Option& option : choice.options.mid(labels.size()))
        labels << (option.label ? i18n(option.label) : option.name);
    const int initial = options.initial ? choice.indexOf(options.initial) : qRound(choice.range.initial);
    return {choice, this->choice(choice.name, i18n(choice.label), labels.mid(0, options.count.value_or(-1)),
                                 initial)};
}

QString Page::control(const TextField& field, const QString& initial, const QString& label) {
    return this->field(field.name, label.isEmpty() ? i18n(field.label) : label, initial);
}

QJsonValue Page::value(const QString& name) {
    declaredIn(scene(), name);
    slide_.resettable << name;
    return scene().controls[name];
}

int Page::index(const QString& name, int count, int initial) {
    const Declaration& declaration =
        declaredIn(scene(), name, {Declaration::Type::Integer, Declaration::Type::Choice});
    if (declaration.type == Declaration::Type::Choice && count > declaration.options.size())
        throw std::logic_error("More options are offered than are declared for " + name.toStdString());
    return std::clamp(value(name).toInt(initial), 0, std::max(0, count - 1));
}

double Page::realSlider(const QString& name, const QString& label, double low, double high, double step,
                        double initial, const SliderOptions& options) {
    const Range& range =
        declaredIn(scene(), name, {Declaration::Type::Integer, Declaration::Type::Real}).range;
    low = std::max(low, range.low);
    high = std::max(low, std::min(high, range.high));
    if (std::isinf(high - low))
        throw std::logic_error("A slider needs two ends: " + name.toStdString());
    if (options.walked && scene().controls[enteredByNext].toBool())
        initial = low;
    const QJsonValue stored = options.resettable ? value(name) : scene().controls[name];
    const double current = std::clamp(stored.toDouble(initial), low, high);
    if (range.strict && stored.toDouble(current) != current)
        throw Error("“%1” is %2, but this model has only %3 to %4.", name, stored.toDouble(), low, high);
    const int decimals = step >= 1 ? 0 : step >= 0.1 ? 1 : 2;
    const QString readout = options.readout ? options.readout(current)
                            : options.counted
                                ? i18n("%1 of %2", qRound(current - low) + 1, qRound(high - low) + 1)
                                : formatNumber(current, decimals);
    slide_.controls.append(
        {Control::Type::Slider, name, label, current, low, high, step, readout, options.walked});
    return current;
}

bool Page::toggle(const QString& name, const QString& label, bool initial) {
    declaredIn(scene(), name, {Declaration::Type::Toggle});
    const bool on = value(name).toBool(initial);
    slide_.controls.append({Control::Type::Toggle, name, label, on});
    return on;
}

int Page::choice(const QString& name, const QString& label, const QStringList& choices, int initial) {
    const int chosen = index(name, static_cast<int>(choices.size()), initial);
    slide_.controls.append(
        {.type = Control::Type::Choice, .name = name, .label = label, .value = chosen, .choices = choices});
    return chosen;
}

QString Page::field(const QString& name, const QString& label, const QString& initial) {
    declaredIn(scene(), name, {Declaration::Type::Text, Declaration::Type::ModelName});
    QString text = value(name).toString(initial);
    slide_.controls.append({Control::Type::Field, name, label, text});
    return text;
}

void Page::button(const QString& label, Edit press) {
    slide_.controls.append(
        {.type = Control::Type::Button, .name = label, .label = label, .press = std::move(press)});
}

Table Page::editable(const QString& name, const Matrix& initial) {
    declaredIn(scene(), name, {Declaration::Type::Cells});
    const auto keyOf = [](int row, int column) { return QString("%1,%2").arg(row).arg(column); };
    const QJsonObject edits = value(name).toObject();
    Table table{initial};
    for (int row = 0; row < table.rows(); ++row)
        for (int column = 0; column < table.columns(); ++column)
            table.values(row, column) = static_cast<float>(
                std::clamp(edits[keyOf(row, column)].toDouble(initial(row, column)), -1e6, 1e6));
    table.store = [name, keyOf](Scene& scene, int row, int column, double number) {
        QJsonObject stored = scene.controls.value(name).toObject();
        stored[keyOf(row, column)] = number;
        scene.controls[name] = stored;
    };
    return table;
}

} // namespace attnlab
