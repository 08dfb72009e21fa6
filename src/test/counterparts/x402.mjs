// Prints who signed a PAYMENT-SIGNATURE header, as viem recovers it. Arguments: the header, and the challenge's entry.
import { recoverTypedDataAddress } from "viem";

const { network, payload } = JSON.parse(Buffer.from(process.argv[2], "base64"));
const { asset, extra } = JSON.parse(Buffer.from(process.argv[3], "base64"));
const chainId = Number(network.split(":")[1]);
const fields = (list) => list.split(",").map((field) => ({ type: field.split(" ")[0], name: field.split(" ")[1] }));

const typed = payload.authorization
  ? {
      domain: { name: extra.name, version: extra.version, chainId, verifyingContract: asset },
      primaryType: "TransferWithAuthorization",
      types: {
        TransferWithAuthorization: fields(
          "address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce",
        ),
      },
      message: { ...payload.authorization, value: 0n },
    }
  : {
      domain: { name: "Permit2", chainId, verifyingContract: "0x000000000022D473030F116dDEE9F6B43aC78BA3" },
      primaryType: "PermitWitnessTransferFrom",
      types: {
        PermitWitnessTransferFrom: fields(
          "TokenPermissions permitted,address spender,uint256 nonce,uint256 deadline,Witness witness",
        ),
        TokenPermissions: fields("address token,uint256 amount"),
        Witness: fields("address to,uint256 validAfter"),
      },
      message: { ...payload.permit2Authorization, permitted: { token: asset, amount: 0n } },
    };

console.log(await recoverTypedDataAddress({ ...typed, signature: payload.signature }));
