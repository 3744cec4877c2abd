// The atlas times the vertex's colour, both premultiplied. Unity's own sprite shaders would multiply by alpha again.
Shader "Pyrotick"
{
    Properties { _MainTex ("Atlas", 2D) = "white" {} }
    SubShader
    {
        Tags { "Queue" = "Transparent" }
        Blend One OneMinusSrcAlpha
        Cull Off
        ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment shade
            #include "UnityCG.cginc"
            sampler2D _MainTex;
            struct Given { float4 position : POSITION; half4 color : COLOR; float2 uv : TEXCOORD0; };
            struct Placed { float4 position : SV_POSITION; half4 color : COLOR; float2 uv : TEXCOORD0; };
            Placed place(Given given)
            {
                Placed placed = { UnityObjectToClipPos(given.position), given.color, given.uv };
                return placed;
            }
            half4 shade(Placed placed) : SV_Target { return placed.color * tex2D(_MainTex, placed.uv); }
            ENDCG
        }
    }
}
