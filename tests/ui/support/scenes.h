#pragma once

#include "ui/course/catalogue.h"
#include "ui/words/i18n.h"

#include <catch2/catch.hpp>

namespace attnlab::test {

Scene sceneAt(const QString& step, const QString& text = "我喜欢吃洋葱。", const QString& pair = "zh-en");

/// Every text that a figure shows, in painting order.
QStringList textsOf(const Figure& figure);

/// False if ATTNLAB_STEPS is set, as to "decoder/" or "decoder/mask", and the step's id doesn't start so.
/// The tests that go through all steps then leave it out.
bool isUnderTest(const QString& step);

/// Model-written sentences, put together at random from a few lists of phrases. Some have unknown words.
QStringList seededSentences(const QString& pair, int count);

struct InLanguage {
    explicit InLanguage(Language wanted) { setLanguage(wanted); }
    ~InLanguage() { setLanguage(Language::English); }
};

} // namespace attnlab::test

template <>
struct Catch::StringMaker<QString> {
    static std::string convert(const QString& text) { return '"' + text.toStdString() + '"'; }
};
