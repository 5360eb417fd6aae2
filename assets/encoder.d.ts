declare const asset: { weights: string; scales: number[]; biases: number[] }[];
export default asset;
