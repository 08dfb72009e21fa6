// SPDX-License-Identifier: Apache-2.0
// The functions of 6022's contracts that Plenum reads, with setters open to any test.
pragma solidity ^0.8.20;

contract Manager {
    mapping(string => uint256) public collectionIdByName;
    mapping(uint256 => address) public collections;
    mapping(address => bool) public isKnownCollection;
    uint256 private count;

    function add(string calldata name, address collection) external {
        collectionIdByName[name] = ++count;
        collections[count] = collection;
        isKnownCollection[collection] = true;
    }
}

contract Collection {
    struct Pair {
        string key;
        string value;
    }

    struct CloneOf {
        bool isSet;
        uint256 value;
    }

    struct Information {
        string name;
        address creator;
        Pair[] images;
        Pair[] attributes;
        CloneOf cloneOf;
        Pair[] addresses;
    }

    string public name;
    mapping(string => uint256) public nameToTokenId;
    mapping(uint256 => address) private owners;
    mapping(uint256 => Information) private agents;

    function ownerOf(uint256 id) public view returns (address) {
        require(owners[id] != address(0), "no such token");
        return owners[id];
    }

    function informationOf(uint256 id) external view returns (Information memory) {
        ownerOf(id);
        return agents[id];
    }

    function setName(string calldata value) external {
        name = value;
    }

    function mint(uint256 id, string calldata agent, address owner) external {
        nameToTokenId[agent] = id;
        owners[id] = owner;
        agents[id].name = agent;
        agents[id].creator = owner;
    }

    function transfer(uint256 id, address to) external {
        owners[id] = to;
    }

    function setAttribute(uint256 id, string calldata key, string calldata value) external {
        Pair[] storage pairs = agents[id].attributes;
        for (uint256 i = 0; i < pairs.length; i++) {
            if (keccak256(bytes(pairs[i].key)) == keccak256(bytes(key))) {
                pairs[i].value = value;
                return;
            }
        }
        pairs.push(Pair(key, value));
    }

    function addAddress(uint256 id, string calldata kind, string calldata value) external {
        agents[id].addresses.push(Pair(kind, value));
    }
}

contract Registry {
    mapping(bytes32 => mapping(string => string)) public text;

    /// Labels run from the agent's to "eth", so that the name is hashed here and not by the code under test.
    function setText(string[] calldata labels, string calldata key, string calldata value) external {
        bytes32 node;
        for (uint256 i = labels.length; i > 0; i--) {
            node = keccak256(abi.encodePacked(node, keccak256(bytes(labels[i - 1]))));
        }
        text[node][key] = value;
    }
}
