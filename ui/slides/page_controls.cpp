#include "ui/slides/page.h"

#include "ui/scene/i18n.h"

#include <algorithm>
#include <cmath>

namespace attnlab {

QJsonValue Page::value(const QString& name) {
    slide_.resettable << name;
    return scene().controls[name];
}

int Page::index(const QString& name, int count, int initial) {
    return std::clamp(value(name).toInt(initial), 0, std::max(0, count - 1));
}

double Page::realSlider(const QString& name, const QString& label, double low, double high, double step,
                        double initial, const SliderOptions& options) {
    high = std::max(low, high);
    if (options.walked && scene().controls.contains(enteredByNext))
        initial = low;
    const QJsonValue stored = options.resettable ? value(name) : scene().controls[name];
    const double current = std::clamp(stored.toDouble(initial), low, high);
    const int decimals = step >= 1 ? 0 : step >= 0.1 ? 1 : 2;
    const QString readout = options.readout ? options.readout(current)
                            : options.counted
                                ? i18n("%1 of %2", qRound(current - low) + 1, qRound(high - low) + 1)
                                : formatNumber(current, decimals);
    slide_.controls.append(
        {Control::Type::Slider, name, label, current, low, high, step, readout, options.walked});
    return current;
}

int Page::slider(const QString& name, const QString& label, int low, int high, int initial,
                 const SliderOptions& options) {
    return static_cast<int>(std::lround(realSlider(name, label, low, high, 1, initial, options)));
}

bool Page::toggle(const QString& name, const QString& label, bool initial) {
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
    QString text = value(name).toString(initial);
    slide_.controls.append({Control::Type::Field, name, label, text});
    return text;
}

void Page::button(const QString& label, Edit press) {
    slide_.controls.append(
        {.type = Control::Type::Button, .name = label, .label = label, .press = std::move(press)});
}

Table Page::editable(const QString& name, const Matrix& initial) {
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
