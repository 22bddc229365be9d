title: Read-only contract
world: repo
contract: {allow: [run_tests, read_file, list_folder, read_docs, wait]}
