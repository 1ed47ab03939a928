#include "core/error.h"
#include "tests/ui/hub/hub_fixture.h"

#include <QProcess>
#include <QSslKey>
#include <catch2/catch.hpp>

using namespace attnlab;
using namespace std::chrono_literals;
using attnlab::test::HubFixture;
using Catch::Contains;

namespace {

struct ConnectionFixture : HubFixture {
    /// Takes the settings from these variables alone, with Hugging Face's folder in the scratch one.
    void useVariables(const QMap<QString, QString>& variables) {
        QProcessEnvironment environment;
        environment.insert("HF_HOME", home.path());
        environment.insert("HF_ENDPOINT", hub.address());
        for (const QString& name : variables.keys())
            environment.insert(name, variables[name]);
        settings = hubSettings(environment);
    }

    QByteArray tokenSentWith(const QMap<QString, QString>& variables) {
        useVariables(variables);
        planDownload("owner/model", settings);
        return hub.requests.last().headers["authorization"];
    }
};

} // namespace

TEST_CASE_METHOD(ConnectionFixture, "A busy hub is asked again, after longer and longer waits", "[hub]") {
    QStringList told;
    settings.waiting = [&](const QString& why) { told << why; };
    hub.failingMethod = GENERATE("HEAD", "GET");
    hub.failures = {408, 429, 500, 502, 503};
    CHECK(contentOf(fetch() + "/model.safetensors") == weights);
    CHECK(slept == 1s + 2s + 4s + 8s + 8s);
    REQUIRE(told.size() == 5);
    CHECK_THAT(told[2].toStdString(), Contains("HTTP 500") && Contains("4 s"));
}

TEST_CASE_METHOD(ConnectionFixture, "The hub says how long to wait", "[hub]") {
    hub.failures = {429};
    hub.errorHeaders = GENERATE("Retry-After: 30\r\n", "RateLimit: \"resolvers\";r=0;t=30\r\n");
    fetch();
    CHECK(slept == 31s);
}

TEST_CASE_METHOD(ConnectionFixture, "Waiting for the hub has an end", "[hub]") {
    hub.status = 503;
    SECTION("after five more tries") {
        CHECK_THROWS_WITH(fetch(), Contains("HTTP 503"));
        CHECK(hub.requests.size() == 6);
    }
    SECTION("when it is cancelled") {
        CHECK_THROWS_AS(planDownload("owner/model", settings, [&] { return slept >= 200ms; }), Cancelled);
        CHECK(slept == 200ms);
    }
    SECTION("at once if it would take hours, or can't help") {
        hub.errorHeaders = "Retry-After: 7200\r\n";
        CHECK_THROWS_WITH(fetch(), Contains("HTTP 503"));
        hub.errorHeaders.clear();
        hub.status = 400;
        CHECK_THROWS_WITH(fetch(), Contains("HTTP 400"));
        CHECK(slept == 0s);
    }
}

TEST_CASE_METHOD(ConnectionFixture, "The token comes from where huggingface_hub keeps it", "[hub]") {
    CHECK(tokenSentWith({}).isEmpty());
    write(home.filePath("token"), "made-up-login\n");
    write(home.filePath("elsewhere"), "made-up-path\r\n");
    CHECK(tokenSentWith({}) == "Bearer made-up-login");
    CHECK(tokenSentWith({{"HF_HUB_DISABLE_IMPLICIT_TOKEN", "1"}}).isEmpty());
    CHECK(tokenSentWith({{"HF_TOKEN_PATH", home.filePath("elsewhere")}}) == "Bearer made-up-path");
    CHECK(tokenSentWith({{"HUGGING_FACE_HUB_TOKEN", "old"}}) == "Bearer old");
    CHECK(tokenSentWith({{"HUGGING_FACE_HUB_TOKEN", "old"}, {"HF_TOKEN", "new"}}) == "Bearer new");
}

TEST_CASE_METHOD(ConnectionFixture, "TRANSFORMERS_OFFLINE forbids the network too", "[hub]") {
    useVariables({{"TRANSFORMERS_OFFLINE", "1"}});
    CHECK_THROWS_WITH(fetch(), Contains("TRANSFORMERS_OFFLINE"));
    CHECK(hub.requests.isEmpty());
}

TEST_CASE_METHOD(ConnectionFixture, "A refusal names the cause that the hub gives", "[hub]") {
    hub.files.remove("config.json");
    CHECK_THROWS_WITH(fetch(), Contains("owner/model has no config.json"));
    hub.status = 404;
    CHECK_THROWS_WITH(fetch(), Contains("no model named"));
    hub.errorHeaders = "X-Error-Code: RevisionNotFound\r\n";
    CHECK_THROWS_WITH(fetch(), Contains("no main branch"));
    hub.status = 401;
    hub.errorHeaders = "X-Error-Code: GatedRepo\r\n";
    CHECK_THROWS_WITH(fetch(), Contains("is gated") && Contains("HF_TOKEN"));
    settings.token = "made-up";
    hub.status = 403;
    CHECK_THROWS_WITH(fetch(), Contains("Accept its licence") && !Contains("HF_TOKEN"));
    hub.errorHeaders.clear();
    CHECK_THROWS_WITH(fetch(), Contains("refuses your token") && !Contains("made-up"));
}

TEST_CASE_METHOD(ConnectionFixture, "The proxy variables choose the way to the hub", "[hub]") {
    LoopbackHub proxy;
    proxy.files = hub.files;
    const auto goesByProxy = [&](const QMap<QString, QString>& variables) {
        proxy.requests.clear();
        hub.requests.clear();
        useVariables(variables);
        planDownload("owner/model", settings);
        CHECK(proxy.requests.isEmpty() != hub.requests.isEmpty());
        return hub.requests.isEmpty();
    };
    const QString address = proxy.address();
    CHECK(goesByProxy({{"ALL_PROXY", address}}));
    CHECK(goesByProxy({{"HTTP_PROXY", QUrl(address).authority()}}));
    CHECK(goesByProxy({{"http_proxy", address}, {"NO_PROXY", "27.0.0.1,127.0.0.1:1,"}}));
    CHECK_FALSE(goesByProxy({{"HTTPS_PROXY", address}}));
    for (const QString& exception :
         QStringList{"*", "localhost, 127.0.0.1", "127.0.0.0/8", settings.endpoint.authority()})
        CHECK_FALSE(goesByProxy({{"ALL_PROXY", address}, {"NO_PROXY", exception}}));

    proxy.status = 403;
    useVariables({{"HTTPS_PROXY", address}});
    settings.endpoint.setScheme("https");
    CHECK_THROWS(fetch());
    REQUIRE_FALSE(proxy.requests.isEmpty());
    CHECK(proxy.requests.last().method == "CONNECT");

    useVariables({{"ALL_PROXY", "ftp://name:made-up@" + QUrl(address).authority()}});
    CHECK_THROWS_WITH(fetch(), Contains("ALL_PROXY must be") && !Contains("made-up"));
}

TEST_CASE_METHOD(ConnectionFixture, "SSL_CERT_FILE vouches for a mirror's own certificate", "[hub]") {
    const QString key = home.filePath("key.pem"), certificate = home.filePath("mirror.pem");
    QProcess openssl;
    openssl.start("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1",
                              "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate});
    REQUIRE(openssl.waitForFinished(-1));
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    tls.setLocalCertificate(QSslCertificate(contentOf(certificate)));
    tls.setPrivateKey(QSslKey(contentOf(key), QSsl::Rsa));
    tls.setPeerVerifyMode(QSslSocket::VerifyNone);
    hub.useTls(tls);

    useVariables({});
    CHECK_THROWS_WITH(fetch(), Contains("can't be reached"));
    useVariables({{"SSL_CERT_FILE", home.filePath("none.pem")}});
    CHECK_THROWS_WITH(fetch(), Contains("none.pem, which SSL_CERT_FILE names"));
    CHECK(hub.requests.isEmpty());
    useVariables({{"SSL_CERT_FILE", certificate}});
    CHECK(contentOf(fetch() + "/model.safetensors") == weights);
}
