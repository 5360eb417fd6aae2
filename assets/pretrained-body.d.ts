declare const asset: string;
export default asset;
