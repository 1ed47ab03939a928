#pragma once

#include "ui/scene/i18n.h"
#include "ui/slides/catalogue.h"

#include <catch2/catch.hpp>

namespace attnlab::test {

Scene sceneAt(const QString& step, const QString& text = "我喜欢吃洋葱。", const QString& pair = "zh-en");

/// Every text that a figure shows, in painting order.
QStringList textsOf(const Figure& figure);

/// Fails on any layout fault of a step: in both languages and both pairs, with the shortest, a usual and a
/// long sentence, and with its answer shown and each of its controls at its extremes.
void checkLayoutOf(const QString& step);

struct InLanguage {
    explicit InLanguage(Language wanted) { setLanguage(wanted); }
    ~InLanguage() { setLanguage(Language::English); }
};

} // namespace attnlab::test

template <>
struct Catch::StringMaker<QString> {
    static std::string convert(const QString& text) { return '"' + text.toStdString() + '"'; }
};
