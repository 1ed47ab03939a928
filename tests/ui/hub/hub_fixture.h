#pragma once

#include "tests/ui/hub/loopback_hub.h"
#include "ui/library/hub/cache.h"
#include "ui/library/hub/download.h"

#include <QTemporaryDir>
#include <catch2/catch.hpp>

namespace attnlab::test {

/// A mock hub with one model, an empty cache, and a clock that only counts.
struct HubFixture {
    HubFixture() {
        settings.sleep = [this](std::chrono::milliseconds time) { slept += time; };
        for (int i = 0; weights.size() < 30000; ++i)
            weights += QByteArray::number(i);
        hub.files = {{"config.json", R"({"model_type": "gpt2"})"},
                     {"tokenizer.json", "{}"},
                     {"vocab.json", "not needed"},
                     {"pytorch_model.bin", "not needed"},
                     {"model.safetensors", weights}};
    }

    QString fetch(const StopRequested& stop = {}) {
        const auto note = [&](qint64 bytes) { progress = bytes; };
        return download(planDownload("owner/model", settings), settings, note, stop);
    }

    static QByteArray contentOf(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static void write(const QString& path, const QByteArray& content) {
        QDir().mkpath(QFileInfo(path).path());
        QFile file(path);
        REQUIRE(file.open(QIODevice::WriteOnly));
        file.write(content);
    }

    void shardAs(const QByteArray& second) {
        hub.files.remove("model.safetensors");
        hub.files["model.safetensors.index.json"] =
            R"({"weight_map": {"a": "1.safetensors", "b": "1.safetensors", "c": ")" + second + "\"}}";
        hub.files["1.safetensors"] = "first";
        hub.files["2.safetensors"] = "second";
    }

    QTemporaryDir home;
    LoopbackHub hub;
    HubSettings settings{.cache = home.filePath("hub"), .endpoint = QUrl(hub.address())};
    QByteArray weights;
    qint64 progress = 0;
    std::chrono::milliseconds slept{0};
};

} // namespace attnlab::test
