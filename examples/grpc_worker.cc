// A check fails in a gRPC worker, and the client catches it by its class. The request is the
// method's name, so that the example needs no generated code.

#include <enforce/grpc.h>
#include <enforce/report.h>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <future>
#include <iostream>
#include <memory>
#include <string>

namespace {

namespace errors = enforce::errors;

void RunBatch(const std::string& request) {
  ENFORCE_CONTEXT("running the request %s", request);
  ENFORCE_LE(request.size(), 8, errors::ResourceExhausted("the batch %s is too large", request));
}

// Serves any method, and takes the method's name as the request.
class Worker : public grpc::CallbackGenericService {
  struct Call : grpc::ServerGenericBidiReactor {
    void OnDone() override { delete this; }
  };

  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* context) override {
    auto* const call = new Call;
    const bool trusted = context->client_metadata().count("trusted") != 0;
    try {
      RunBatch(context->method());
      call->Finish(grpc::Status::OK);
    } catch (const std::exception& error) {
      call->Finish(enforce::ToGrpcStatus(
          error, trusted ? enforce::Internals::kSend : enforce::Internals::kWithhold));
    }
    return call;
  }
};

grpc::Status Send(grpc::GenericStub& stub, const std::string& request, bool trusted) {
  grpc::ClientContext context;
  // A real server decides whom it trusts by their credentials.
  if (trusted) context.AddMetadata("trusted", "yes");
  const grpc::Slice nothing("");
  const grpc::ByteBuffer empty(&nothing, 1);
  grpc::ByteBuffer reply;
  std::promise<grpc::Status> done;
  stub.UnaryCall(&context, request, {}, &empty, &reply,
                 [&](const grpc::Status& status) { done.set_value(status); });
  return done.get_future().get();
}

void Try(const char* title, grpc::GenericStub& stub, const std::string& request, bool trusted) {
  try {
    ENFORCE_OK(Send(stub, request, trusted));
  } catch (const enforce::ResourceExhaustedError& error) {
    std::cout << "== " << title << '\n'
              << enforce::Report(error, {/*source=*/true, /*max_frames=*/2});
  }
}

}  // namespace

int main() {
  Worker worker;
  int port = 0;
  const std::unique_ptr<grpc::Server> server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
          .RegisterCallbackGenericService(&worker)
          .BuildAndStart();
  grpc::ChannelArguments direct;
  direct.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  grpc::GenericStub stub(grpc::CreateCustomChannel("127.0.0.1:" + std::to_string(port),
                                                   grpc::InsecureChannelCredentials(), direct));
  Try("Anyone", stub, "/batch/of-many", false);
  Try("A trusted peer", stub, "/batch/of-many", true);
  Try("A long message", stub, "/batch/" + std::string(6000, '%'), true);
  server->Shutdown();
}
