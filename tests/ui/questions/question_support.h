#pragma once

#include "tests/ui/explore/explore_support.h"
#include "ui/figures/faults.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace attnlab::test {

/// What training/head_fixtures.py recorded from transformers.
inline QJsonValue recordedHeads(const QString& model) {
    QFile file("tests/fixtures/heads.json");
    REQUIRE(file.open(QIODevice::ReadOnly));
    return QJsonDocument::fromJson(file.readAll())[model];
}

inline Scene questionAt(const QString& view, const QString& model, const QString& text,
                        const QJsonObject& controls = {}) {
    Scene scene = viewAt(view, controls);
    scene.model = model.contains('/') ? "tests/fixtures/" + model : model;
    scene.text = text;
    return scene;
}

inline void checkFitsEverywhere(const Scene& scene) {
    for (const Language wanted : {Language::English, Language::Chinese}) {
        const InLanguage scope(wanted);
        for (const PageSetup& setup :
             {PageSetup{}, PageSetup{.onScreen = true}, PageSetup{.size = {560, 720}}})
            CHECK(layoutFaults(buildSlide(scene, setup).figure).mid(0, 3).join('\n').toStdString() == "");
    }
}

} // namespace attnlab::test
