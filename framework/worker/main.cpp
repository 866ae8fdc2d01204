extern "C" int foldwise_worker_main(int count, char** arguments);

int main(int count, char** arguments) { return foldwise_worker_main(count, arguments); }
